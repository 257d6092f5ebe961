export const id=8443;export const ids=[8443];export const modules={94180:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{CommitStatus:()=>CommitStatus,settleOwedStatus:()=>settleOwedStatus});var _actions_core__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(91659);var _common_errors_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
71922);var _github_client_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(89298);var _github_event_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(85015);var _github_runs_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(
1281);var _github_statuses_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(72681);var _inputs_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(81729);const OWED="owedStatus";const UNFINISHED="T\
he run ended before it reached a verdict. Run it again.";class CommitStatus{step;target;earlier;place;origin;writes=Promise.resolve();isOpen=false;refusals=0;last;constructor(step,target){this.step=step;
this.target=target;this.place={sha:target.commit,context:step.names.status};this.origin={run:_github_runs_js__WEBPACK_IMPORTED_MODULE_4__.bO,...target.kind==="pull"&&{pull:target.pull.number,base:target.
baseBranch}};step.signal.addEventListener("abort",()=>{if(this.isOpen)void this.settle({state:"error",description:"The run was cancelled. Run it again."})})}get failure(){const last=this.earlier?.find(
({state})=>state==="success"||state==="failure");const counts=!(0,_github_event_js__WEBPACK_IMPORTED_MODULE_3__.Ue)(this.target)||last?.origin?.run.id===_github_runs_js__WEBPACK_IMPORTED_MODULE_4__.bO.
id;return last?.state==="failure"&&counts?last:void 0}async read(){await this.writes;this.earlier=await(0,_github_statuses_js__WEBPACK_IMPORTED_MODULE_5__.r)(this.step.github,this.place).catch(this.step.
warn);return this.earlier?.[0]}open(){this.isOpen=true;this.owe({state:"error",description:UNFINISHED});void this.write({state:"pending",description:"Evaluating the agents"})}async release(){await this.
writes;if(!this.isOpen)return;this.isOpen=false;this.owe(void 0)}async settle(status){this.isOpen=false;this.owe(status);this.last=status;if(await this.write(status)&&this.last===status)this.owe(void 0)}owe(status){
(0,_actions_core__WEBPACK_IMPORTED_MODULE_0__.LZ)(OWED,status?{place:this.place,status:{origin:this.origin,...status}}:"")}write(status){const written=this.writes.then(()=>(0,_github_statuses_js__WEBPACK_IMPORTED_MODULE_5__.
K)(this.step.github,this.place,{origin:this.origin,...status})).then(()=>true,error=>this.step.warn(error)??(error.refused&&++this.refusals>1));this.writes=written.then(()=>{});return written}}async function settleOwedStatus(){
const{place,status}=JSON.parse((0,_actions_core__WEBPACK_IMPORTED_MODULE_0__.Gu)(OWED));await(0,_github_statuses_js__WEBPACK_IMPORTED_MODULE_5__.K)(new _github_client_js__WEBPACK_IMPORTED_MODULE_2__.g(
(0,_inputs_js__WEBPACK_IMPORTED_MODULE_6__.z)().token),place,status).catch(error=>(0,_actions_core__WEBPACK_IMPORTED_MODULE_0__.$e)((0,_common_errors_js__WEBPACK_IMPORTED_MODULE_1__.bD)(error)))}}),48443:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.r(__webpack_exports__);__webpack_require__.d(__webpack_exports__,{runGate:()=>runGate});var common_text=__webpack_require__(62450);var github_event=__webpack_require__(85015);var pulls=__webpack_require__(
74487);var runs=__webpack_require__(1281);var evaluate=__webpack_require__(70676);var pipeline_plan=__webpack_require__(27254);var pipeline_workspace=__webpack_require__(26246);var markdown=__webpack_require__(
54285);var summary=__webpack_require__(57994);var terminal=__webpack_require__(87496);var github=__webpack_require__(61351);var common_errors=__webpack_require__(71922);;async function parentsOfHead(repository){
const[header=""]=(await repository.git(["cat-file","commit","HEAD"])).split("\n\n");return Array.from(header.matchAll(/^parent (\w+)$/gm),([,commit=""])=>commit)}function leftAt(repository,ref){return repository.
mergeBase(ref).catch(error=>{if(error instanceof common_errors.eb)return void 0;throw error})}async function baseCommit(repository,target,mergedInto){if(target.kind==="pull"){const{sha}=target.pull.base;
if(mergedInto&&(target.edit!=="base"||mergedInto===sha))return mergedInto;await repository.obtain(sha);return await leftAt(repository,sha)??sha}if((0,github_event.Ue)(target))return target.kind==="pus\
h"?target.before:target.commit;const left=await leftAt(repository,`origin/${target.baseBranch}`);return target.kind==="queue"&&(!left||left===target.commit)?target.parent:left}async function planOptionsFor(repository,target){
const{head}=repository;if(!head)throw new common_errors.eb('There is no checkout. Put "uses: actions/checkout" before Greenroom in the job.');const[first,second]=target.kind==="pull"&&head!==target.commit?
await parentsOfHead(repository):[];if(head!==target.commit&&second!==target.commit){const[found,wanted]=[head,target.commit].map(commit2=>commit2.slice(0,7));const testMerge=github._.eventName==="pull\
_request"?github._.sha:github._.payload.pull_request?.merge_commit_sha;throw new common_errors.eb(second&&head===testMerge?`GitHub's test merge is of the earlier commit ${second.slice(0,7)}, not of ${wanted}\
. Running the job again would use it again: push a commit, or close and reopen the pull request.`:`The checkout is at ${found}, but the commit under test is ${wanted}. Remove "ref" from the checkout s\
tep, and make no commit before Greenroom runs.`)}const commit=await baseCommit(repository,target,first);return{base:commit?{ref:target.baseBranch,commit}:void 0,all:target.kind==="commit"||(0,github_event.
Ue)(target)}}var commit_status=__webpack_require__(94180);var prepare=__webpack_require__(32266);var decide=__webpack_require__(85208);var promises_=__webpack_require__(51455);var external_node_path_=__webpack_require__(
76760);var collections=__webpack_require__(4832);;async function client(){return(await Promise.all([__webpack_require__.e(5744),__webpack_require__.e(2291)]).then(__webpack_require__.bind(__webpack_require__,
92291))).default}async function uploadArtifact(name,files,folder){const artifacts=await client();const{id:id2}=await artifacts.uploadArtifact(name,files,folder).catch(async error=>{if(!(0,common_errors.
bD)(error).includes("(409)"))throw error;if(runs.bO.attempt===1)throw new Error(`This run already has an artifact "${name}". Give each use of Greenroom its own "key".`);await artifacts.deleteArtifact(
name);return artifacts.uploadArtifact(name,files,folder)});return(0,runs.Vp)(runs.bO.id,"artifacts",String(id2))}async function listRunArtifacts(){return(await(await client()).listArtifacts()).artifacts}
async function unpackArtifact(id2,folder){await(await client()).downloadArtifact(id2,{path:folder})}var outputs=__webpack_require__(22509);var merge=__webpack_require__(42958);var results=__webpack_require__(
29820);;const TURNS_A_SHARD=200;async function countShards(step,plan,options,most){const{evidence,jobs}=await(0,prepare.Z)(plan,options);const work=(0,evaluate.L)(jobs,options.rerun).filter(({attempts})=>attempts>
0);const turns=(0,collections.cz)(work.map(({attempts,testCase})=>attempts*testCase.turns.length));const count=Math.min(most,work.length,Math.ceil(turns/TURNS_A_SHARD));if(count===0)return 0;const folder=await step.
newFolder();const file=(0,external_node_path_.join)(folder,"plan.json");await(0,promises_.writeFile)(file,JSON.stringify({shards:count,agents:evidence.agents,planned:evidence.planned}));return uploadArtifact(
step.names.planArtifact(runs.bO.attempt),[file],folder).then(()=>count,error=>step.warn(error,"Artifacts are unavailable, so this job evaluates everything.")??0)}async function storeShard(step,results2,shard){
const folder=await step.newFolder();const name=step.names.shardArtifact({...shard,attempt:runs.bO.attempt});await uploadArtifact(name,await(0,outputs.Kn)(results2,folder),folder).catch(error=>{throw new common_errors.
eb(`The shard's results could not be stored (${(0,common_errors.bD)(error)}). Run the job again.`)})}function blocksAlone({errors,cases,suites}){const lenient=new Set(suites.flatMap(({agent,name,passRate})=>passRate===
void 0?[]:(0,results.aJ)(agent,name)));return errors.length>0||cases.some(one=>one.blocks&&(one.error||one.final||!lenient.has((0,results.aJ)(one.agent,one.suite))))}async function storedShards(step){
const shards=(await listRunArtifacts()).flatMap(({id:id2,name})=>{const shard=step.names.shardIn(name);return shard?[{...shard,id:id2}]:[]});return shards.sort((a,b)=>b.attempt-a.attempt||a.index-b.index)}
async function loadShard(step,{id:id2}){const folder=await step.newFolder();await unpackArtifact(id2,folder);return(0,outputs.Qn)(folder)}async function earlierShard(step,{index,count}){try{const shard=(await storedShards(
step)).find(one=>one.index===index&&one.count===count);return shard?[await loadShard(step,shard)]:[]}catch(error){return step.warn(error,"This shard's earlier results are not reused.")??[]}}function current(shards){
const replaces=(later,shard)=>later.attempt>shard.attempt&&(later.index===shard.index||later.count!==shard.count);return shards.filter(shard=>!shards.some(later=>replaces(later,shard)))}async function mergeShards(step,commit){
const errors=[];const loaded=await Promise.all(current(await storedShards(step)).map(async shard=>{const label=`Shard ${shard.index}/${shard.count}`;try{const evidence=await loadShard(step,shard);if(evidence.
run.commit===commit)return[evidence];errors.push(`${label} is from another commit. Run all shards alike.`)}catch(error){errors.push(`${label} cannot be read: ${step.mask((0,common_errors.bD)(error))}`)}
return[]}));const[first,...rest]=loaded.flat();if(!first)throw new common_errors.eb(errors[0]??'No shard stored its results. See the logs of the "evaluate" jobs.');const merged=(0,merge.h)([first,...rest]);
const run={...merged.run,id:(0,runs.rt)(runs.bO),url:(0,runs.rc)(runs.bO)};return(0,decide.L)({...merged,run,errors:[...errors,...merged.errors]})};const MOST_REQUESTS=15;const STATUS_REQUESTS=4;const COMMENT_REQUESTS=3;
const COMMENTS_A_PAGE=100;class FailureStands extends Error{failure;constructor(failure){super("This commit failed before, and the results of that run cannot be read, so its failure stands. Push a new\
 commit to have it evaluated again.");this.failure=failure}}function trustedRuns({step,target,inputs:inputs2},baseCommit2){const forComment=target.kind==="pull"?COMMENT_REQUESTS+Math.floor(target.comments/
COMMENTS_A_PAGE):0;const requests=inputs2.mode==="evaluate"?0:MOST_REQUESTS-STATUS_REQUESTS-forComment;return step.stored.forTarget(target,baseCommit2,requests)}async function evidenceOf(failure,{step,
target},stored){if(!failure.origin)return[];const name=(0,runs.rt)(failure.origin.run);const holdsIt=({run,reusedRuns})=>[run,...reusedRuns].some(({id:id2})=>id2===name);if(stored.some(holdsIt))return stored.
filter(holdsIt);const elsewhere=target.kind==="pull"||target.kind==="queue";return elsewhere?(await step.stored.ofRun(failure.origin.run.id,target.commit)).filter(holdsIt):[]}function onlyFailures(evidence){
return{...evidence,cases:(0,decide.L)(evidence).cases.filter(({tally})=>tally.failed>0)}}async function consultEarlierRuns(gate,plan){const{step,target,inputs:inputs2,status}=gate;const{failure}=status;
if(!plan.agents.some(({runs:runs2})=>runs2)){const isOwnFailure=target.kind==="pull"&&failure?.origin?.pull===target.pull.number;if(failure&&!isOwnFailure)throw new FailureStands(failure);return{history:[]}}
const isRerun=runs.bO.attempt>1;const history=await trustedRuns(gate,plan.base?.commit);const stored=[...history,...inputs2.shard&&isRerun?await earlierShard(step,inputs2.shard):[]];const failed=failure?
await evidenceOf(failure,gate,stored):[];if(failure&&failed.length===0)throw new FailureStands(failure);const ofThisRun=stored.filter(({run})=>run.id.startsWith(`${runs.bO.id}-`));if(isRerun&&!status.
earlier&&ofThisRun.length===0){throw new common_errors.eb('Neither the status nor the results of the earlier attempt can be read, so it may have failed. Check that the workflow has "statuses: write" a\
nd "actions: read", then run it again or push a new commit.')}const rerun=isRerun||failure!==void 0;const kept=[...new Set([...failed,...ofThisRun])];const refreshes=target.kind==="commit"&&target.refreshes;
if(inputs2.fresh||refreshes&&rerun)return{history,rerun,storedRuns:kept.map(onlyFailures)};return{history,rerun,storedRuns:[...new Set([...stored,...kept])],refresh:refreshes}}async function withoutNeedlessBase(plan,options){
const{jobs}=await(0,prepare.Z)(plan,{...options,shard:void 0});const usesBase=jobs.some(({testCase,evidence})=>testCase.settings.rules.failOn==="regression"||!options.shard&&evidence.baseAttempts?.length);
return usesBase?plan:{...plan,base:void 0}}var inputs=__webpack_require__(81729);var action_outcome=__webpack_require__(85458);var core=__webpack_require__(91659);var outsiders=__webpack_require__(14802);
;const LONGEST_REASON=300;async function analysisOf({step},results2,given){try{const[{analyze},{analysisMarkdown},workspace]=await Promise.all([__webpack_require__.e(9122).then(__webpack_require__.bind(
__webpack_require__,49122)),__webpack_require__.e(3002).then(__webpack_require__.bind(__webpack_require__,83002)),given??(0,pipeline_workspace.OH)(step.workspaceOptions)]);return analysisMarkdown(await analyze(
workspace,results2,{signal:step.signal}))}catch(error){step.warn(error,"The failures were not analysed.");return`The failures were not analysed: ${(0,markdown.aY)(step.mask((0,common_errors.bD)(error)),
LONGEST_REASON)}`}}async function present(gate,results2,history,workspace){const{step,target,inputs:inputs2}=gate;const wantsAnalysis=inputs2.analyze&&results2.verdict==="failed"&&!step.signal.aborted;
const lacksSecrets=target.kind==="pull"&&target.isOutsider&&results2.cases.some(({error})=>error);const extra=(0,markdown.Bv)(lacksSecrets&&(0,outsiders.ne)(target.pull),wantsAnalysis&&await analysisOf(
gate,results2,workspace));const folder=await step.newFolder();const files=await(0,outputs.Kn)(results2,folder,{history,comment:{extra,reportUrl:(0,runs.rc)(runs.bO)}});(0,core.uH)("results",folder);if((0,
action_outcome.rM)(results2))return(0,action_outcome.ch)(results2,{});const{names}=step;const name=target.kind==="pull"?names.pullArtifact(target.pull.number):names.branchArtifact(target.branch);try{const reportUrl=await uploadArtifact(
name,files,folder);(0,core.uH)("report-url",reportUrl);return(0,action_outcome.ch)(results2,{extra,reportUrl})}catch(error){const consequence="The results could not be stored as an artifact, so there \
is no full report and no reuse.";step.warn(error,consequence);const reason=(0,markdown.aY)(step.mask((0,common_errors.bD)(error)),LONGEST_REASON);return(0,action_outcome.ch)(results2,{extra:(0,markdown.
Bv)(extra,`${consequence} ${reason}`)})}};const LINES=10;function logProgress(step){let total=0;let done=0;return{planned({cases,agents}){total=cases.length;for(const agent of agents)if(agent.ran)step.
log((0,terminal.TN)(`Running ${agent.name}: ${agent.reason}`))},preparingBase:command=>step.log((0,terminal.TN)(`Preparing base: ${command}`)),settled(){if(++done%Math.ceil(total/LINES)===0)step.log(`${(0,
common_text.B4)(done)} of ${(0,common_text.LS)(total,"case")}`)}}}var publish=__webpack_require__(74001);;function logResults(step,results2){step.log((0,terminal.bF)(results2,(_,text)=>text))}async function statusAfterEdit({
step,status},target){let latest=status.earlier?.[0];if(latest?.state==="pending"&&latest.origin&&latest.origin.run.id!==runs.bO.id){step.log("Waiting for the run that is evaluating this commit.");await(0,
runs.Cs)(step.github,latest.origin.run.id,step.signal).catch(step.warn);latest=await status.read()}return latest?.origin?.base===target.baseBranch?latest:void 0}async function standingAnswer(gate){const{
target,inputs:inputs2,status}=gate;const[latest]=status.earlier??[];if(inputs2.mode==="report"&&latest?.origin&&(0,runs.rt)(latest.origin.run)===(0,runs.rt)(runs.bO))return latest.state==="success"||latest.
state==="failure"?latest:void 0;if(inputs2.shard||target.kind!=="pull"||target.edit!=="text"||runs.bO.attempt>1)return void 0;const answer=await statusAfterEdit(gate,target);return answer?.state==="pe\
nding"?void 0:answer}async function report(gate){const results2=await mergeShards(gate.step,gate.target.commit);logResults(gate.step,results2);await(0,publish.mk)(gate,await present(gate,results2,await trustedRuns(
gate,results2.base?.commit)))}async function planAndEvaluate(gate){const{step,target,inputs:inputs2,status}=gate;const{shard,concurrency}=inputs2;const location=await(0,pipeline_workspace.m0)(step.workspaceOptions);
const planOptions=await planOptionsFor(location.repository,target);const workspace=await(0,pipeline_workspace.OH)(step.workspaceOptions,location);const asked=await(0,pipeline_plan.n)(workspace,planOptions);
const{history,...reuse}=await consultEarlierRuns(gate,asked);const run={id:(0,runs.rt)(runs.bO),url:(0,runs.rc)(runs.bO),commit:target.commit};const options={...reuse,run,shard,concurrency,signal:step.
signal,observer:logProgress(step)};const plan=(0,github_event.Ue)(target)?await withoutNeedlessBase(asked,options):asked;const shards=inputs2.mode==="plan"?await countShards(step,plan,options,inputs2.
maxShards):0;if(shards>0&&!step.signal.aborted){(0,publish.js)(shards);step.log(`The work is split into ${(0,common_text.LS)(shards,"shard")}.`);return status.release()}const results2=await(0,evaluate.
_)(plan,options);logResults(step,results2);if(!shard)return(0,publish.mk)(gate,await present(gate,results2,history,workspace));await storeShard(step,results2,shard);if(blocksAlone(results2))(0,publish.
Cs)(results2.verdict,`in this shard, ${(0,summary.Pl)(results2)}`)}async function conclude(gate,isShard,error){const{step,status}=gate;if(error instanceof FailureStands){const description="This commit\
 failed before, and that failure stands. Push a new commit.";if(!isShard)await status.settle({state:"failure",description,origin:error.failure.origin});await(0,publish.Sy)(step,(0,markdown.Bv)("### \u274C \
Greenroom: the earlier failure stands",error.message));return(0,publish.Cs)("failed",error.message)}step.log((0,action_outcome.Uc)(error));const outcome=(0,action_outcome.Sg)(step,error);return isShard?
(0,publish.Cs)("error",outcome.headline):(0,publish.mk)(gate,outcome)}async function runGate(step,target,isShard){const status=new commit_status.CommitStatus(step,target);const fail=error=>conclude({step,
target,status},isShard,error);process.once("uncaughtException",error=>void fail(error).finally(()=>process.exit(1)));step.expectsRefusals=target.kind==="pull"&&(0,pulls.ty)(target.pull);try{const gate={
step,target,status,inputs:(0,inputs.K)()};await status.read();const answer=await standingAnswer(gate);if(answer){step.log(`The commit has its verdict already: ${answer.description}`);return(0,publish.
Cs)((0,publish.Vj)(answer.state),answer.description)}if(step.signal.aborted)return(0,publish.Cs)("error","the run was cancelled");if(!isShard)status.open();await(gate.inputs.mode==="report"?report(gate):
planAndEvaluate(gate))}catch(error){await fail(error)}}}),14802:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Sf:()=>readUnvouched,ne:()=>maintainerAdvice,
s8:()=>UNVOUCHED});var _common_errors_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(71922);var _github_artifacts_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(4616);var _report_markdown_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(
54285);var _results_decide_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(85208);const UNVOUCHED="These results were reported by the pull request's own code, so they cannot pass the gate.";function maintainerAdvice({
number,head}){const commands=`git fetch origin ${head.sha}
git push origin ${head.sha}:refs/heads/reviewed/${number}-${head.sha.slice(0,7)}`;return(0,_report_markdown_js__WEBPACK_IMPORTED_MODULE_2__.xE)("NOTE",(0,_report_markdown_js__WEBPACK_IMPORTED_MODULE_2__.
Bv)("**Not evaluated with this repository's secrets**, which a run from a fork or from Dependabot does not get.","A maintainer who has reviewed this commit, workflows included, can push it to a branch\
 here and open a draft pull request from that branch. The status of that run counts here too, since the commit is the same.",(0,_report_markdown_js__WEBPACK_IMPORTED_MODULE_2__.OF)(commands,"sh")))}async function readUnvouched(github,artifact,commit){
const evidence=await(0,_github_artifacts_js__WEBPACK_IMPORTED_MODULE_1__.R9)(github,artifact,_github_artifacts_js__WEBPACK_IMPORTED_MODULE_1__.tS);if(evidence.run.commit!==commit)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_0__.
eb(`Artifact ${artifact.id} is about another commit.`);return(0,_results_decide_js__WEBPACK_IMPORTED_MODULE_3__.L)({...evidence,run:{...evidence.run,url:void 0},reusedRuns:evidence.reusedRuns.map(run=>({
...run,url:void 0})),errors:[UNVOUCHED,...evidence.errors]})}}),38994:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{v:()=>writeAtomically});
var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
51455);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);var node_path__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(76760);
var node_path__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_2__);const CHUNK_LENGTH=32*1024;function*inChunks(pieces){let chunk="";for(const piece of pieces){
chunk+=piece;if(chunk.length<CHUNK_LENGTH)continue;yield chunk;chunk=""}yield chunk}async function writeAtomically(path,content){const target=await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.realpath)(
path).catch(()=>path);const temporary=`${target}.${(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.randomBytes)(4).toString("hex")}.tmp`;await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.mkdir)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.
dirname)(target),{recursive:true});try{await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.writeFile)(temporary,typeof content==="string"||content instanceof Uint8Array?content:inChunks(content));const existing=await(0,
node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.stat)(target).catch(()=>void 0);if(existing)await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.chmod)(temporary,existing.mode);await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.
rename)(temporary,target)}catch(error){await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.rm)(temporary,{force:true});throw error}}}),72681:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{K:()=>writeStatus,r:()=>readStatuses});var _common_text_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(62450);var _report_plain_text_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
6676);var _runs_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(1281);const LONGEST_DESCRIPTION=140;const PERMISSION="statuses: write";function linkTo({run,pull,base,relayed}){const query=new URLSearchParams(
{...pull&&{pr:String(pull)},...base&&{base},...relayed&&{relayed:"true"}});return`${(0,_runs_js__WEBPACK_IMPORTED_MODULE_2__.rc)(run)}${query.size>0?`?${query}`:""}`}function originIn(link){const[,id2,
attempt,search]=/\/actions\/runs\/(\d+)\/attempts\/(\d+)(\?.*)?$/.exec(link??"")??[];if(!id2)return void 0;const query=new URLSearchParams(search);return{run:{id:Number(id2),attempt:Number(attempt)},pull:Number(
query.get("pr"))||void 0,base:query.get("base")??void 0,relayed:query.has("relayed")}}async function readStatuses(github,{sha,context}){const all=await github.call({what:"read the commit's statuses",permission:PERMISSION},
()=>github.api.paginate(github.api.repos.listCommitStatusesForRef,{...github.repo,ref:sha,per_page:100}));return all.filter(status=>status.context.toLowerCase()===context.toLowerCase()).map(({state,description,
target_url})=>({state,description:description??"",origin:originIn(target_url)}))}async function writeStatus(github,place,status){const text=(0,_report_plain_text_js__WEBPACK_IMPORTED_MODULE_1__.g$)(status.
description).replace(/[\u{10000}-\u{10FFFF}]/gu,"?");await github.call({what:`set the "${place.context}" status`,permission:PERMISSION},()=>github.api.repos.createCommitStatus({...github.repo,...place,
state:status.state,description:(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.$Q)(text.replace(/\s+/g," "),LONGEST_DESCRIPTION),target_url:status.origin&&linkTo(status.origin)}))}}),22509:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{_Y:()=>clearOutputs,Qn:()=>loadEvidence,EI:()=>reportOf,Kn:()=>writeOutputs});var promises_=__webpack_require__(51455);var external_node_path_=__webpack_require__(
76760);var collections=__webpack_require__(4832);var errors=__webpack_require__(71922);var files=__webpack_require__(38994);var limits=__webpack_require__(77509);var comment=__webpack_require__(52048);
var report_files=__webpack_require__(50561);var html=__webpack_require__(74056);var results_results=__webpack_require__(29820);var findings=__webpack_require__(19334);var plain_text=__webpack_require__(
6676);var summary=__webpack_require__(57994);;function attributes(values){return Object.entries(values).map(([name,value])=>` ${name}="${(0,plain_text.My)(String(value)).replaceAll("\n","&#10;")}"`).join(
"")}function testCase(values,outcome,lines){const[message=""]=lines;const body=outcome?`><${outcome}${attributes({message})}>${(0,plain_text.My)(lines.join("\n"))}</${outcome}></testcase>`:"/>";return`\
    <testcase${attributes(values)}${body}
`}function outcomeOf({status,blocks}){if(status==="failed")return blocks?"failure":"skipped";return status==="passed"?void 0:status}function msOf({attempts,shown=-1}){return(0,collections.cz)(attempts[shown]?.
turns.map(({ms})=>ms)??[])}function counts(outcomes){const having=wanted=>outcomes.filter(outcome=>outcome===wanted).length;return{tests:outcomes.length,failures:having("failure"),errors:having("error"),
skipped:having("skipped")}}function*renderJunit(results){const overall=[...(0,summary.jZ)(results).map(text=>({outcome:"failure",text})),...results.errors.map(text=>({outcome:"error",text}))];const overallOutcomes=overall.
map(({outcome})=>outcome);const all=counts([...results.cases.map(outcomeOf),...overallOutcomes]);yield`<?xml version="1.0" encoding="UTF-8"?>
<testsuites${attributes({name:"greenroom",...all,time:results.run.ms/1e3})}>
`;for(const[name,cases]of(0,collections.$z)(results.cases,({agent,suite})=>(0,results_results.aJ)(agent,suite))){yield`  <testsuite${attributes({name,...counts(cases.map(outcomeOf)),time:(0,collections.
cz)(cases.map(msOf))/1e3})}>
`;for(const one of cases){const outcome=outcomeOf(one);const time=msOf(one)/1e3;const lines=outcome?[...(0,findings.aW)(results,one),(0,summary.uH)(one).join(", ")].filter(Boolean):[];yield testCase({
name:one.id,classname:name,file:one.file,line:one.line,time},outcome,lines)}yield"  </testsuite>\n"}if(overall.length>0){yield`  <testsuite${attributes({name:"the run as a whole",...counts(overallOutcomes),
time:0})}>
`;for(const[index,{outcome,text}]of overall.entries())yield testCase({name:`finding ${index+1}`,classname:"greenroom",time:0},outcome,[text]);yield"  </testsuite>\n"}yield"</testsuites>\n"}var decide=__webpack_require__(
85208);var digest=__webpack_require__(34740);var serialise=__webpack_require__(26853);var page_assets=__webpack_require__(18585);;async function clearOutputs(folder){try{await(0,promises_.mkdir)(folder,
{recursive:true});await Promise.all(Object.values(report_files.Y).map(name=>(0,promises_.rm)((0,external_node_path_.join)(folder,name),{force:true})))}catch(error){throw new errors.eb(`The results can\
not be written to ${folder} (${(0,errors.bD)(error)}). Choose another folder.`)}}async function reportOf(results,{history=[],digests=[]}){const known=new Map([...digests,(0,digest.o)(results)].map(digest2=>[
digest2.id,digest2]));for(const run of history)(0,collections.PO)(known,run.run.id,()=>(0,digest.o)((0,decide.L)(run)));return(0,html.B1)(results,{runs:history,digests:[...known.values()]},await(0,page_assets.
d)("report"))}async function writeOutputs(results,folder,options={}){const contents=[[report_files.Y.results,(0,serialise.y)(results)],[report_files.Y.comment,(0,comment.w)(results,options.comment)],[
report_files.Y.junit,renderJunit(results)],[report_files.Y.report,await reportOf(results,options)]];if(results.suites.some(({columns})=>columns)){contents.push([report_files.Y.grid,(await __webpack_require__.
e(2403).then(__webpack_require__.bind(__webpack_require__,42403))).renderGrid(results)])}for(const[name,content]of contents)await(0,files.v)((0,external_node_path_.join)(folder,name),content);return contents.
map(([name])=>(0,external_node_path_.join)(folder,name))}async function loadEvidence(path){const isFolder=(await(0,promises_.stat)(path).catch(()=>void 0))?.isDirectory();const file=isFolder?(0,external_node_path_.
join)(path,report_files.Y.results):path;const stats=await(0,promises_.stat)(file).catch(()=>void 0);if(!stats?.isFile())throw new errors.eb(`There is no ${file}. Give the output folder of a run, or it\
s results.json.`);if(stats.size>limits.b.resultsBytes){throw new errors.eb(`${file} is larger than the limit of ${(0,limits.j)(limits.b.resultsBytes)}. Evaluate fewer cases at a time.`)}const{readEvidence}=await Promise.
all([__webpack_require__.e(2503),__webpack_require__.e(2908)]).then(__webpack_require__.bind(__webpack_require__,12908));return readEvidence(new TextDecoder().decode(await(0,promises_.readFile)(file)),
file)}}),18585:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{d:()=>loadPageAssets});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(51455);
var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);var _common_bundle_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(3741);
async function loadAsset(name){const text=await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.readFile)((0,_common_bundle_js__WEBPACK_IMPORTED_MODULE_2__.p)("ui",name),"utf8");return{text,sha256:(0,
node_crypto__WEBPACK_IMPORTED_MODULE_0__.createHash)("sha256").update(text).digest("base64")}}async function loadPageAssets(page){const[script,style]=await Promise.all([loadAsset(`${page}.js`),loadAsset(
`${page}.css`)]);return{script,style}}}),74056:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{um:()=>contentPolicy,Cf:()=>renderPage,B1:()=>renderReport});
;const CASES_PER_BLOCK=200;function toBlock(value){return`<script type="application/json">${JSON.stringify(value).replaceAll("<","\\u003c")}<\/script>
`}function evidenceOnly(testCase){const{agent,suite,id:id2,file,line,enabled,settings,params,now,script,attempts,baseAttempts}=testCase;const fingerprints={case:"",judge:""};return{agent,suite,id:id2,
file,line,enabled,settings,fingerprints,params,now,script,attempts,baseAttempts}}function*blocksOf({cases,...run}){yield toBlock({...run,planned:[]});for(let from=0;from<cases.length;from+=CASES_PER_BLOCK)
yield toBlock(cases.slice(from,from+CASES_PER_BLOCK).map(evidenceOnly))}var plain_text=__webpack_require__(6676);var summary=__webpack_require__(57994);;const HISTORY_CHARACTERS=64*2**20;const ICON=`d\
ata:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M3 15V6a5 5 0 0 1 10 0v9z" fill="#1a7f4b"/></svg>')}`;function contentPolicy({script,style},connect){
return["default-src 'none'",`script-src 'sha256-${script.sha256}'`,`style-src 'sha256-${style.sha256}'`,"img-src data:",`connect-src '${connect}'`,"base-uri 'none'","form-action 'none'"].join("; ")}function*renderPage(title,assets,policy,data=[]){
yield`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${(0,plain_text.My)(title)}</title>
<link rel="icon" href="${ICON}">
<style>${assets.style.text}</style>
</head>
<body>
<div id="app"><p class="empty">${(0,plain_text.My)(title)}<noscript>. Turn on JavaScript to see the details.</noscript></p></div>
`;yield*data;yield`<script>${assets.script.text}<\/script>
</body>
</html>
`}function*reportData(results,{digests,runs}){const blocks=new Map;let position=0;let room=HISTORY_CHARACTERS;for(const run of[results,...runs]){if(blocks.has(run.run.id)||room<0)continue;const from=position;
for(const block of blocksOf(run)){if(run!==results)room-=block.length;if(room<0)break;position++;yield block}if(room>=0)blocks.set(run.run.id,[from,position])}yield toBlock({current:results.run.id,digests,
blocks:Object.fromEntries(blocks)})}function renderReport(results,history,assets){const title=`Greenroom: ${(0,summary.Pl)(results)}`;return renderPage(title,assets,contentPolicy(assets,"none"),reportData(
results,history))}}),87496:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{HG:()=>caseLine,TN:()=>oneLine,bF:()=>renderTerminal});var _common_collections_js__WEBPACK_IMPORTED_MODULE_7__=__webpack_require__(
4832);var _common_text_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(62450);var _results_measures_js__WEBPACK_IMPORTED_MODULE_8__=__webpack_require__(67349);var _results_results_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(
29820);var _findings_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(19334);var _numbers_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(65616);var _plain_text_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(
6676);var _suite_change_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(7515);var _summary_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(57994);const MOST_CASES=10;const MOST_TURNS=3;const LONGEST_TEXT=300;
const VERDICTS={passed:["green","PASSED"],failed:["red","FAILED"],error:["yellow","ERROR"]};function oneLine(text,length=LONGEST_TEXT){return(0,_plain_text_js__WEBPACK_IMPORTED_MODULE_3__.sN)((0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.
$Q)(text.slice(0,4*length).replace(/\s+/g," ").trim(),length))}function caseLine(testCase,paint){const{status,flaky}=testCase;const mark={passed:paint(flaky?"yellow":"green","\u2713"),failed:paint("re\
d","\u2717"),error:paint("yellow","!"),skipped:paint("dim","-")}[status];const labels=(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.uH)(testCase).join(", ");return`${mark} ${oneLine((0,_results_results_js__WEBPACK_IMPORTED_MODULE_6__.
u2)(testCase))}${labels&&paint("dim",` (${labels})`)}`}function caseDetail(results,testCase,paint){if(testCase.error)return(0,_plain_text_js__WEBPACK_IMPORTED_MODULE_3__.sN)(testCase.error).split("\n").
map(line=>`    ${line}`);const assessment=(0,_findings_js__WEBPACK_IMPORTED_MODULE_1__._g)(results,testCase);const byTurn=[...(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_7__.$z)(assessment?(0,_findings_js__WEBPACK_IMPORTED_MODULE_1__.
WX)(assessment):[],({turn})=>turn)];return byTurn.slice(0,MOST_TURNS).flatMap(([turn=-1,findings])=>{const answer=testCase.turns[turn]?.answer;const texts=[[`turn ${turn+1}`,testCase.script[turn]?.user],
["expected",testCase.script[turn]?.expected],["answer",answer],["base",(0,_findings_js__WEBPACK_IMPORTED_MODULE_1__.s_)(testCase)?.turns[turn]?.answer]];return[...texts.flatMap(([label,text])=>text===
void 0?[]:[`    ${paint("dim",label.padEnd(9))}${oneLine(text)}`]),...findings.map(({what,why})=>`    ${paint("red",`\u2717 ${oneLine(what)}`)}${why&&oneLine(why)!==oneLine(answer??"")?`  ${oneLine(why)}`:
""}`)]})}function renderTerminal(results,paint){const{run,base,verdict}=results;const troubled=(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.td)(results.cases.filter(({status,flaky})=>status==="failed"||
status==="error"||flaky));const groups=[...(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_7__.$z)(troubled,one=>one.error??one).values()];const details=groups.slice(0,MOST_CASES).flatMap(([first,...same])=>{
if(!first)return[];const others=same.length>0?[paint("dim",`    The same for ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.LS)(same.length,"more case")}.`)]:[];return[caseLine(first,paint),...caseDetail(
results,first,paint),...others,""]});const unshown=groups.slice(MOST_CASES).flat().length;const changes=results.suites.flatMap(suite=>(0,_suite_change_js__WEBPACK_IMPORTED_MODULE_4__.M)(suite).map(change=>`${(0,
_results_results_js__WEBPACK_IMPORTED_MODULE_6__.aJ)(suite.agent,suite.name)}: ${change}`));const reuse=(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.hW)(results);const remarks=[...unshown>0?[`${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.
LS)(unshown,"more case")} with a failure or an error; see the report.`]:[],...changes,...(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.Q2)(results),...reuse?[`${reuse}, from ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.
XT)(results.reusedRuns.map(({id:id2})=>id2))}.`]:[],...results.unwatched.length>0?[`Changed, and watched by no agent: ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.XT)(results.unwatched,5)}`]:[]];
const warnings=[...results.weakened.map(({agent,message})=>`Weakened: ${agent}: ${message}`),...(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.jZ)(results),...results.errors];const spent=(0,_results_measures_js__WEBPACK_IMPORTED_MODULE_8__.
JD)([run.spent.agent,run.spent.judge]);const facts=[results.cases.length>0&&(0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.J7)(results),base&&oneLine(`against ${base.ref} (${base.commit?.slice(0,7)})`),(0,
_numbers_js__WEBPACK_IMPORTED_MODULE_2__.a3)(run.ms),spent.calls>spent.unpriced&&(0,_numbers_js__WEBPACK_IMPORTED_MODULE_2__.oA)(spent)];const[tone,label]=VERDICTS[verdict];return[...details,...remarks.
map(remark=>oneLine(remark,1e3)),...warnings.map(warning=>paint("yellow",oneLine(warning,1e3))),`${paint("bold",paint(tone,label))}: ${oneLine((0,_summary_js__WEBPACK_IMPORTED_MODULE_5__.Pl)(results))}`,
facts.filter(Boolean).join(" \xB7 ")].join("\n")}}),34740:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{W:()=>labelOf,o:()=>digestOf});
var _measures_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(67349);function digestOf({run,verdict,agents,suites}){const{id:id2,startedAt,commit,dirty,url,spent}=run;return{format:1,id:id2,startedAt,
commit,dirty,url,verdict,spent:(0,_measures_js__WEBPACK_IMPORTED_MODULE_0__.JD)([spent.agent,spent.judge]),agents:agents.filter(({ran})=>ran).map(({name,fingerprint,baseFingerprint,use})=>({name,fingerprint,
baseFingerprint,use})),suites:suites.map(({agent,name,version,counts,means})=>({agent,name,version,counts,means}))}}function labelOf({startedAt,commit,dirty,suites}){const versions=new Set(suites.map(
({version})=>version===void 0?"draft":`v${version}`));const where=commit?`${commit.slice(0,7)}${dirty?"+edits":""}`:"no commit";return[startedAt.slice(0,16).replace("T"," "),where,[...versions].join("\
, ")].filter(Boolean).join(" \xB7 ")}}),42958:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{h:()=>merge});var _common_collections_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
4832);var _measures_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(67349);var _results_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(29820);function shardLabel({run:{shard={index:1,count:1}}}){
return`${shard.index}/${shard.count}`}function mergeAgent(agent,shards){const reasons=shards.map(({agents})=>agents.find(({name})=>name===agent.name)?.baseUnavailable);return{...agent,baseUnavailable:reasons.
find(reason=>reason!==void 0)}}function merge(given){const[reference]=given;const count=reference.run.shard?.count??1;const belongs=({run})=>run.plan===reference.run.plan&&(run.shard?.count??1)===count;
const errors=given.filter(shard=>!belongs(shard)).map(shard=>`Shard ${shardLabel(shard)} is from another commit, base, selection or split. Run all shards alike.`);const byLabel=(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_0__.
$z)(given.filter(belongs),shardLabel);const shards=[];for(let index=1;index<=count;index++){const[shard,repeated]=byLabel.get(`${index}/${count}`)??[];if(shard)shards.push(shard);else errors.push(`Sha\
rd ${index}/${count} is missing. Run it, then merge again.`);if(repeated)errors.push(`Shard ${index}/${count} was given more than once. Merge each shard once.`)}const order=new Map(reference.planned.map(
(key,index)=>[key,index]));const ranked=shards.flatMap(({cases})=>cases.map(one=>({one,rank:order.get((0,_results_js__WEBPACK_IMPORTED_MODULE_1__.u2)(one))??0})));const started=Math.min(...shards.map(
({run})=>Date.parse(run.startedAt)));const ended=Math.max(...shards.map(({run})=>Date.parse(run.startedAt)+run.ms));return{...reference,run:{...reference.run,shard:void 0,startedAt:new Date(started).toISOString(),
ms:ended-started,spent:{agent:(0,_measures_js__WEBPACK_IMPORTED_MODULE_2__.JD)(shards.map(({run})=>run.spent.agent)),judge:(0,_measures_js__WEBPACK_IMPORTED_MODULE_2__.JD)(shards.map(({run})=>run.spent.
judge))}},agents:reference.agents.map(agent=>mergeAgent(agent,shards)),settings:Object.assign({},...shards.map(({settings})=>settings)),errors:[...errors,...shards.flatMap(shard=>shard.errors)],reusedRuns:[
...new Map(shards.flatMap(({reusedRuns})=>reusedRuns.map(run=>[run.id,run]))).values()],cases:ranked.sort((a,b)=>a.rank-b.rank).map(({one})=>one)}}}),26853:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{y:()=>serialiseResults});function*serialiseResults({cases,planned,...summary}){yield`${JSON.stringify(summary,null,2).slice(0,-2)},
  "planned": ${JSON.stringify(planned)},
  "cases": [`;for(const[index,one]of cases.entries())yield`${index===0?"":","}
    ${JSON.stringify(one)}`;yield"\n  ]\n}\n"}})};
