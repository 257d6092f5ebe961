export const id=183;export const ids=[183,847];export const modules={4847:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{X:()=>agentNamed,
destinationIn:()=>destinationIn});var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_0__);
var _common_errors_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(71922);var _common_text_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(62450);var _config_layout_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(
23978);function agentNamed({project,problems},name){const agent=project.agents.find(one=>one.name===name);if(agent)return agent;const names=project.agents.map(one=>one.name);const unread=problems.filter(
({file})=>(0,_config_layout_js__WEBPACK_IMPORTED_MODULE_3__.sL)(file)&&!project.agents.some(one=>one.file===file));if(unread.length>0)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.j1(unread);
throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.eb(`There is no agent "${name}". ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_2__.au)(name,names)}`)}function destinationIn(workspace,agentName,written){
const agent=agentNamed(workspace,agentName);const name=written.replace(/\.ya?ml$/,"");const existing=workspace.tree.visible.find(file=>(0,_config_layout_js__WEBPACK_IMPORTED_MODULE_3__.Re)(agent.folder,
file)&&(0,_config_layout_js__WEBPACK_IMPORTED_MODULE_3__.Qx)(file)===name);if(!existing&&!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99}$/u.test(name))throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.
eb(`"${name}" cannot name a new suite. Use letters, digits, dots and dashes.`);return{workspace,agent,name,file:existing??node_path__WEBPACK_IMPORTED_MODULE_0__.posix.join((0,_config_layout_js__WEBPACK_IMPORTED_MODULE_3__.
y0)(agent.folder),`${name}.yaml`)}}}),40183:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.d(__webpack_exports__,{record:()=>record});
var record_destination=__webpack_require__(4847);var dist=__webpack_require__(38815);var common_errors=__webpack_require__(71922);var limits=__webpack_require__(77509);var common_text=__webpack_require__(
62450);var redact=__webpack_require__(5705);var record_conversation=__webpack_require__(78632);var notes=__webpack_require__(73294);var agents_prompt=__webpack_require__(70334);var tool_calls=__webpack_require__(
68582);var collections=__webpack_require__(4832);var conversations=__webpack_require__(16829);var traffic=__webpack_require__(5378);var measures=__webpack_require__(67349);var variants=__webpack_require__(
80655);;const COST_DIGITS=4;class Recorder{traffic;conversations;variant;constructor(workspace,options){const{environment,project}=workspace;this.traffic=new traffic.e({environment,budget:project.budget,
...options});this.conversations=new conversations.r(project.root,this.traffic);this.variant=(0,variants.jN)(workspace,this.traffic)}async hold(config,testCase,user2){const transcript=await this.conversations.
hold(testCase,this.variant.name,this.variant.agent(config),user2);return(0,redact.cs)(transcript,this.traffic.environment.mask)}async close(){const errors=await this.conversations.close();this.variant.
close();this.traffic.halt(new Error("The recording is over."));return errors}}function withLiveTools(testCase){return{...testCase,snapshot:testCase.snapshot&&{...testCase.snapshot,tools:void 0}}}function callsIn({
toolCalls=[]}){return toolCalls.filter(({name})=>name!==agents_prompt.g.name).map(({name,arguments:args,result,error,source})=>{const outcome=error===void 0?{result:source&&source!=="bypassed"?result??
null:result}:{error};return{name,arguments:args,...outcome}})}function exchangeOf(reply){const cost=reply.cost?Number(reply.cost.toPrecision(COST_DIGITS)):void 0;const baseline={tokens:(0,measures.MT)(
reply,"tokens"),ms:reply.ms,cost};return{user:reply.user,answer:reply.answer,calls:callsIn(reply),baseline}}function runsOnFiles({snapshot}){return snapshot!==void 0&&!snapshot.tools&&Object.keys(snapshot.
files).length>0}function snapshotAfter(testCase,replies){const{tools,live=[]}=testCase.snapshot??{};if(runsOnFiles(testCase)||replies.every(({toolCalls})=>!toolCalls))return void 0;const old=(0,collections.
$z)(tools??[],tool_calls.P);const made=replies.flatMap(callsIn);const calls=made.filter(({name})=>!live.includes(name)||tools?.some(one=>one.name===name)).flatMap(call=>(0,record_conversation.b7)(call)?
call:old.get((0,tool_calls.P)(call))?.shift()??[]);return tools||calls.length>0||made.length===0?calls:void 0}var suite_draft=__webpack_require__(85456);;async function placeholderCase(destination,{id:id2,
params,now}){const draft=await suite_draft.e.open(destination);const today=`${new Date().toISOString().split(".")[0]}Z`;const pinned=now??(draft.written.now===void 0?today:void 0);draft.addWritten({id:id2,
params,now:pinned,turns:[{user:"",assert:[{notEmpty:true}]}]});const{cases}=await draft.check();return[cases[draft.written.cases?.length??0],pinned]}async function save(destination,conversation,tools,wantedId){
const{agent,name,file}=destination;const draft=await suite_draft.e.open(destination);const id2=wantedId??(0,record_conversation.zU)(conversation);const selector=`${agent.name}/${name}/${id2}`;if(!wantedId&&
draft.written.cases?.some(one=>one.id===id2))return[`${file} already holds this conversation, as ${selector}.`];if(!await draft.add(id2,conversation,tools))throw new common_errors.eb("The conversation\
 has no answer or tool call to check, so it was not saved.");await draft.save();const parts=[(0,common_text.LS)(conversation.turns.length,"turn"),(0,common_text.LS)(tools?.length??0,"tool result")];return[
`Saved ${selector} in ${file}: ${parts.join(", ")}.`,...(0,notes.Ji)(conversation.turns),...draft.lacksJudge?[notes.z_]:[]]}async function recordCase(destination,options,speaker){const{environment}=destination.
workspace;const[testCase,now]=await placeholderCase(destination,options);const turns=[];let keeps=false;const user2=async answered=>{const latest=answered.at(-1);if(latest){const exchange=exchangeOf((0,
redact.zA)(latest,environment.mask));turns.push(exchange);speaker.hear(exchange)}else speaker.begin(testCase);for(;;){const last=turns.at(-1);const move=turns.length<limits.b.turns?await speaker.next(
last!==void 0):"save";if(typeof move==="string"){keeps=move==="save";return void 0}if("say"in move)return{text:move.say,turnsLeft:1};Object.assign(last??{},{answer:move.correct&&environment.mask(move.
correct),order:"unchecked"})}};const recorder=new Recorder(destination.workspace,{signal:options.signal});const{turns:replies,error:failure}=await recorder.hold(destination.agent,withLiveTools(testCase),
user2);const errors=[...failure?[failure]:[],...await recorder.close()];if(failure&&!keeps&&turns.length>0&&!options.signal.aborted)keeps=await speaker.keepsAfter(failure);if(!keeps||turns.length===0)
return{lines:["Nothing was saved."],errors};const conversation={turns,params:environment.maskAll(options.params),now};const tools=snapshotAfter(testCase,replies);try{const lines=await save(destination,
conversation,tools,options.id);return{lines:runsOnFiles(testCase)&&replies.some(({toolCalls})=>toolCalls?.length)?[...lines,notes.p4]:lines,errors}}catch(error){if(!(error instanceof common_errors.eb))
throw error;const kept={now,snapshot:tools&&{tools},turns:(0,record_conversation.Mz)(conversation)};const text=(0,dist.As)([{params:conversation.params,...kept}],{aliasDuplicateObjects:false});throw new common_errors.
eb(`${error.message}
Here is the case, to paste under "cases":

${text}`)}}var layout=__webpack_require__(23978);var user=__webpack_require__(86884);var results=__webpack_require__(29820);var run_select=__webpack_require__(48237);var draft_check=__webpack_require__(
72429);;function refuseFaults(destination){const problems=(0,draft_check.I3)(destination,destination.workspace.problems);if(problems.length>0)throw new common_errors.j1(problems)}async function jobsFor(workspace,selectors){
for(const[agentName="",suiteName]of selectors.map(selector=>selector.split("/"))){const{folder}=(0,record_destination.X)(workspace,agentName);const unreadable=workspace.problems.filter(({file})=>(0,layout.
Re)(folder,file));if(suiteName)refuseFaults((0,record_destination.destinationIn)(workspace,agentName,suiteName));else if(unreadable.length>0)throw new common_errors.j1(unreadable)}const selections=selectors.
map(selector=>(0,run_select.Sx)(workspace.project,selector));const jobs=[];for(const agent of workspace.project.agents){for(const{name,file,cases:selected}of(0,run_select.RK)(agent,selections)){const destination={
workspace,agent,name,file};refuseFaults(destination);const wanted=new Set(selected.filter(one=>one.enabled||selections.some(({testCase})=>testCase===one)));const{cases:all}=agent.suites.find(suite=>suite.
file===file);const cases=[...all.entries()].filter(([,testCase])=>testCase.file===file&&wanted.has(testCase));if(cases.length>0)jobs.push({draft:await suite_draft.e.open(destination),cases})}}if(jobs.
length>0)return jobs;throw new common_errors.eb('There is nothing to refresh: only enabled cases under "cases" can be, not the rows of a dataset.')}async function refreshCase(recorder,draft,[index,written],options){
const testCase={...written,now:options.now??written.now};const replayed=options.keepSnapshots?testCase:withLiveTools(testCase);const{turns:replies,error}=await recorder.hold(draft.destination.agent,replayed,
(0,user.e)(testCase));if(error!==void 0)throw new Error(error);const turns=replies.map(exchangeOf);const tools=options.keepSnapshots?void 0:snapshotAfter(testCase,replies);if(tools&&(tools.length>0||testCase.
snapshot?.tools))await draft.replaceSnapshot(index,testCase.id,tools);if(options.now)draft.edit({set:["cases",index,"now"],to:options.now});turns.forEach(({answer,baseline},turn)=>{const path=["cases",
index,"turns",turn];const expected=options.expected&&testCase.turns[turn]?.expected!==void 0&&(0,record_conversation.Lf)(answer);if(expected)draft.edit({set:[...path,"expected"],to:expected});draft.edit(
{set:[...path,"baseline"],to:baseline})});return turns}async function refreshCases(workspace,selectors,options){const jobs=await jobsFor(workspace,selectors);const recorder=new Recorder(workspace,{signal:options.
signal,concurrency:options.concurrency});const outcome={lines:[],errors:[]};const fail=(subject,error)=>{outcome.errors.push(workspace.environment.mask(`${subject} is left as it was. ${(0,common_errors.
bD)(error)}`));return[]};async function refreshSuite({draft,cases}){const{file}=draft.destination;const replayed=await Promise.all(cases.map(one=>refreshCase(recorder,draft,one,options).catch(error=>fail(
(0,results.u2)(one[1]),error))));const count=replayed.filter(turns=>turns.length>0).length;if(count===0)return;await draft.save();const what=["baselines",!options.keepSnapshots&&"snapshots",options.expected&&
"expected answers"];outcome.lines.push(`Refreshed ${(0,common_text.LS)(count,"case")} in ${file}: ${what.filter(Boolean).join(", ")}.`);if(!options.keepSnapshots)outcome.lines.push(...(0,notes.Ji)(replayed.
flat()))}await Promise.all(jobs.map(job=>refreshSuite(job).catch(error=>fail(job.draft.destination.file,error))));outcome.errors.push(...await recorder.close());if(outcome.lines.length>0&&!options.expected&&
!options.keepSnapshots)outcome.lines.push("If the data has changed, the expected answers may need to as well: --expected replaces them.");return outcome}var changes_workspace=__webpack_require__(10262);
var signals=__webpack_require__(59720);var cli_arguments=__webpack_require__(11506);var console=__webpack_require__(81783);var record_speaker=__webpack_require__(64565);;const USUAL_SUITE="recorded";async function refresh(workspace,selectors,flags){
if(flags.param)throw new common_errors.eb('--param is for a new case. Edit "params" in the suite, then refresh.');return refreshCases(workspace,selectors,{...flags,signal:(0,signals.Z)()})}async function talk(workspace,selectors,flags){
if(selectors.length>1)throw new common_errors.eb("Name one place for the new case, or add --refresh to replay existing ones.");const[agent="",suite,...id2]=selectors.join("").split("/");const destination=(0,
record_destination.destinationIn)(workspace,agent,suite||USUAL_SUITE);const options={id:id2.join("/")||void 0,params:flags.param??{},now:flags.now,signal:(0,signals.Z)()};const speaker=new record_speaker.
O(options.signal,text=>workspace.environment.mask(text));return recordCase(destination,options,speaker).finally(()=>speaker.close())}async function record(selectors,flags){const workspace=await(0,changes_workspace.
iF)((0,cli_arguments.ms)(flags));const cases=workspace.project.agents.flatMap(({suites})=>suites.flatMap(suite=>suite.cases));const namesACase=cases.some(testCase=>selectors.includes((0,results.u2)(testCase)));
const refreshes=namesACase||flags.refresh||flags.expected||flags.keepSnapshots;const{lines,errors}=await(refreshes?refresh:talk)(workspace,selectors,flags);for(const error of errors)(0,console.cc)(error);
for(const line of lines)(0,console.cv)(line);if(errors.length>0)process.exitCode=console.ai.error}})};
