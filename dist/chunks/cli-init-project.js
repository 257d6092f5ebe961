export const id=982;export const ids=[982];export const modules={3982:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{init:()=>init});var external_node_path_=__webpack_require__(76760);var external_node_fs_=__webpack_require__(73024);var dist=__webpack_require__(38815);var kinds=__webpack_require__(
84312);var bundle=__webpack_require__(3741);var http=__webpack_require__(45069);var paths=__webpack_require__(29353);var layout=__webpack_require__(23978);var environment=__webpack_require__(16540);var init_adapter=__webpack_require__(
45779);;const PROMPT=`You are the assistant of a small online shop. Answer briefly and politely.

- Orders can be returned within 30 days of delivery.
- Refunds arrive within five working days.

If you do not know something, say so, and offer to pass the question on.
`;const MODULE=`export default async function answer({ input }) {
  // Call your agent here. The request also has "messages", "params" and "sessionId".
  // Report { toolCalls, usage } beside the answer, to have tools and tokens checked too.
  return { answer: \`Hello! I am here to answer your questions. You asked: \${input}\` };
}
`;const PYTHON=`def reply(request: dict) -> dict:
    # Call your agent here. The request also has "messages", "params" and "sessionId".
    # Report "toolCalls" and "usage" beside the answer, to have tools and tokens checked too.
    return {"answer": f"Hello! I am here to answer your questions. You asked: {request['input']}"}
`;const COMMAND=`import json
import sys

request = json.load(sys.stdin)  # input, messages, params and sessionId

# Call your agent here. Report "toolCalls" and "usage" beside the answer, to have tools and tokens checked too.
answer = f"Hello! I am here to answer your questions. You asked: {request['input']}"

print(json.dumps({"answer": answer}))
`;const STARTERS={prompt:{name:"prompt.md",text:PROMPT},module:{name:"agent.mjs",text:MODULE},python:{name:"agent.py",text:PYTHON},command:{name:"agent.py",text:COMMAND}};var git=__webpack_require__(1345);
var package_managers=__webpack_require__(61358);var json=__webpack_require__(29927);var load=__webpack_require__(86677);var reader=__webpack_require__(15835);var yaml_file=__webpack_require__(8830);var env_files=__webpack_require__(
2884);var candidates=__webpack_require__(65580);;const LONGEST_CODE=512*1024;function pythonCommand(managers){const runner=managers.find(({name})=>name==="uv"||name==="poetry");const plain=process.platform===
"win32"?"python":"python3";return`${runner?`${runner.name} run python`:plain} agent.py`}async function defaultBranchOf({repository}){const target=ref=>(0,git.bR)(repository.git(["symbolic-ref","--quie\
t","--short",ref]));const onOrigin=await target("refs/remotes/origin/HEAD");if(onOrigin)return onOrigin.replace(/^origin\//,"");for(const usual of["main","master"])if(await repository.commitOf(`refs/h\
eads/${usual}`))return usual;return await target("HEAD")??"main"}async function settingsIn({root,directory},files2){const present=(0,layout.CS)(directory).filter(file=>files2.includes(file));const written=await Promise.
all(present.map(file=>yaml_file._.read(new reader.mP(root),file)));const judge=Object.assign({},...written.map(yaml=>(0,json.fK)(yaml?.value,"judge")));return{hasSettings:present.length>0,judge:judge.
model===void 0?void 0:judge}}async function surveyRepository(location){const{root,repository}=location;const tree=await repository.workingTree();const files2=tree.visible;const{project,agentFiles:agentFiles2}=await(0,
load.g)({root,directory:"",files:files2,notCheckedOut:tree.notCheckedOut,rootName:repository.name});const read=file=>new TextDecoder().decode((0,external_node_fs_.readFileSync)((0,external_node_path_.
join)(root,file)));const managersFor=folder=>(0,package_managers.M)(folder,tree.has);const passedOver=new Set([...tree.symlinks,...tree.notCheckedOut,...project.agents.flatMap(agent=>agent.files)]);const findings=(0,
candidates.SW)(files2.filter(file=>(0,paths.UO)(location.directory,file)&&!passedOver.has(file)),file=>{const stats=(0,external_node_fs_.statSync)((0,external_node_path_.join)(root,file));return stats.
isFile()&&stats.size<=LONGEST_CODE?read(file):""},folder=>pythonCommand(managersFor(folder)));const envFiles=["",".example"].map(suffix=>new env_files.DY(file=>(0,external_node_path_.join)(root,file+suffix)));
const keysAbove=folder=>Object.keys(Object.assign({},...envFiles.flatMap(one=>one.above(folder)))).filter(name=>name.endsWith("_API_KEY"));const workflow2=files2.find(file=>/^\.github\/workflows\/[^/]+\.ya?ml$/.
test(file)&&/^[\s-]*uses:.*\/greenroom\b/im.test(read(file)));const found={files:files2,agents:project.agents,agentFiles:agentFiles2,workflow:workflow2,read,keysAbove,packageManagersFor:managersFor};return{
...location,...findings,...found,...await settingsIn(location,files2),defaultBranch:await defaultBranchOf(location)}};const SCHEMA_KINDS=["project","agent","suite"];const SCHEMA_FOLDER=".github/greenr\
oom";function schemaFiles(){const names=SCHEMA_KINDS.map(kind=>`${kind}.schema.json`);return Object.fromEntries(names.map(name=>[`${SCHEMA_FOLDER}/${name}`,(0,external_node_fs_.readFileSync)((0,bundle.
p)("..","schemas",name),"utf8")]))}function pathBetween(folder,file){return external_node_path_.posix.relative(`/${folder}`,`/${file}`)}function yamlFile(file,kind,parts){const schema=pathBetween((0,paths.
yS)(file),`${SCHEMA_FOLDER}/${kind}.schema.json`);const blocks=parts.flatMap(part=>{if(!part)return[];return typeof part==="string"?part:(0,dist.As)(part,{lineWidth:0})});return{[file]:`# yaml-languag\
e-server: $schema=${schema}
${blocks.map(text=>text.trimEnd()).join("\n\n")}
`}}const SUITE_FOR_STARTER_PROMPT=`cases:
  - id: returns
    turns:
      - user: How long do I have to return an order?
        expected: Orders can be returned within 30 days of delivery.
        assert:
          - notEmpty`;function suiteForAnyAgent(isJudged){return`cases:
  - id: greeting${isJudged?"\n    criteria:\n      - The reply is polite, and responds to what the user said.":""}
    turns:
      - user: Hello! What can you help me with?
        assert:
          - notEmpty`}const NEXT_CASE=`  # Add what your users really ask. A turn with "expected" is scored against it.
  # - id: late-refund
  #   turns:
  #     - user: Where is my refund?
  #       expected: Refunds arrive within five working days.
  #       assert:
  #         - contains: working days`;const WATCH_ADVICE=`# Without "watch", a change to any file runs this agent. To narrow that, list what it reads beyond this folder.
# watch: [/shared/**]`;const READY_ADVICE=`  # A pull request needs proof that the service runs its code: a URL whose reply names the deployed commit.
  # ready: /version`;function implementationOf({source,folder,model},survey){const{kind,target,name,framework}=source;if(kind==="http")return{keys:{http:{url:target}},starter:{}};if(kind==="command"&&
target)return{keys:{command:target},starter:{}};const adapter=framework&&target&&name?(0,init_adapter.f)(framework,target,name,folder,survey):void 0;const made=adapter??STARTERS[kind];const file=adapter||
!target?external_node_path_.posix.join(folder,made.name):target;const written=pathBetween(folder,file);const keys={prompt:{prompt:{file:written,model}},module:{module:written},python:{python:name&&!adapter?
`${written}:${name}`:written},command:{command:pythonCommand(survey.packageManagersFor(folder))}}[kind];return{keys,starter:(0,external_node_fs_.existsSync)((0,external_node_path_.join)(survey.root,file))?
{}:{[file]:made.text},env:adapter?.env}}function agentFiles(choices,survey){const{source,name,folder,judge}=choices;const{kind,target=""}=source;const{keys,starter,env:needed}=implementationOf(choices,
survey);const otherKeys=kind==="prompt"||kind==="http"?[]:survey.keysAbove(folder).filter(key=>!(0,environment.Os)(key));const env={...needed,...Object.fromEntries(otherKeys.map(key=>[key,`\${${key}:-\
}`]))};const isNew=Object.keys(starter).length>0;const read=written=>survey.read(external_node_path_.posix.join(folder,written));const params=isNew?[]:(0,kinds.U)(kind).requiredParams?.(keys,read)??[];
const isJudged=Boolean(judge??survey.judge);const judgeKeys=judge!==void 0&&{judge:{model:judge}};return{...!survey.hasSettings&&yamlFile(external_node_path_.posix.join(survey.directory,"greenroom.yam\
l"),"project",["# Defaults for every agent. An agent, a suite or a case can set its own.",judgeKeys,{thresholds:{default:{min:4}}}]),...yamlFile(external_node_path_.posix.join(folder,"greenroom.agent.\
yaml"),"agent",[`${(0,dist.As)({name,...keys},{lineWidth:0})}${kind==="http"&&!(0,http.U)(target)?READY_ADVICE:""}`,Object.keys(env).length>0&&{env},survey.hasSettings&&judgeKeys,!isJudged&&'# Without\
 a judge, answers are scored by their word overlap with "expected".\ndimensions: [similarity]',kind!=="prompt"&&WATCH_ADVICE]),...starter,...yamlFile(external_node_path_.posix.join((0,layout.y0)(folder),
"basics.yaml"),"suite",[params.length>0&&`# The prompt uses these. Give them real values.
${(0,dist.As)({params:Object.fromEntries(params.map(param=>[param,"example"]))})}`,kind==="prompt"&&isNew&&isJudged?SUITE_FOR_STARTER_PROMPT:suiteForAnyAgent(isJudged),NEXT_CASE])}}var promises_=__webpack_require__(
26848);var errors=__webpack_require__(71922);;const takeSuggestion=async(_,suggestion,read)=>read(suggestion);async function onTerminal(interview){const terminal=(0,promises_.createInterface)({input:process.
stdin,output:process.stdout});const stopped=new Promise((_,reject)=>{terminal.on("close",()=>reject(new errors.eb("\nStopped. Nothing was written.")))});const ask=async(question,suggestion,read)=>{const answer=await terminal.
question(`${question}${suggestion&&` [${suggestion}]`}: `);try{return read(answer.trim()||suggestion)}catch(error){if(!(error instanceof errors.eb))throw error;return ask(`${error.message}
${question.split("\n").at(-1)}`,suggestion,read)}};try{return await Promise.race([stopped,interview(ask)])}finally{terminal.close()}}var common_text=__webpack_require__(62450);var init_choices=__webpack_require__(
86256);var frameworks=__webpack_require__(61243);var read_code=__webpack_require__(84378);var workflow=__webpack_require__(65219);;const NO_JUDGE="none";const MOST_OFFERED=9;const KIND_QUESTIONS={prompt:{
offer:"A system prompt and a model",question:"Its file (empty for a starter)"},module:{offer:"A JavaScript or TypeScript function",question:"Its file (empty for a starter)"},python:{offer:"A Python fu\
nction",question:"Its file (empty for a starter)"},command:{offer:"A command, in any language",question:"The command (empty for a starter in Python)"},http:{offer:"An HTTP service",question:"Its URL"}};
function matching(pattern,advice){return answer=>{if(!pattern.test(answer))throw new errors.eb(advice);return answer}}const readName=matching(/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,"An agent's name is mad\
e of letters, digits and dashes. Give another.");const readModel=matching(/^\S+$/,`Give the name of a model, such as ${init_choices.IS}.`);const readAction=matching(/^([\w.-]+\/[\w./-]+@\S+|\.\/.*)$/,
"Give the Action as owner/repository@version.");const readUrl=matching(/^https?:\/\/[^\s/@]+(\/\S*)?$/,'Give a URL that begins with http:// or https://, without a password: "headers" can read one from\
 the environment.');function pathIn({root},typed){const path=(0,paths.Iw)(root,(0,external_node_path_.resolve)((0,external_node_fs_.realpathSync)("."),typed));if(path===void 0)throw new errors.eb(`${typed}\
 is outside the repository. Give a path inside it.`);return path}function readSource(kind,typed,survey){if(kind==="http")return{kind,target:readUrl(typed)};if(typed==="")return{kind};if(kind==="comman\
d")return{kind,target:typed,folder:pathIn(survey,".")};const[,path=typed,name]=kind!=="prompt"&&/^(.+\.\w+):([\w$]+)$/.exec(typed)||[];const target=pathIn(survey,path);if(!(0,external_node_fs_.statSync)(
path,{throwIfNoEntry:false})?.isFile())throw new errors.eb(`There is no file ${path}. Check the path, or give "" to have a starter written.`);const language=kind==="prompt"?void 0:(0,candidates.XS)(target);
const inFile=language?(0,candidates.L0)(target,survey.read(target),language):[];const known=[...survey.candidates.filter(one=>one.target===target&&one.kind===kind),...inFile];const found=known.find(one=>name===
void 0||one.name===name);if(!found&&name&&kind==="module")throw new errors.eb(`${path} exports no agent "${name}" of a known framework. Call it from a module's default export.`);const called=name??"re\
ply";if(!found&&kind==="python"&&(0,read_code.gZ)(survey.read(target),called))return{kind,target,name:called,framework:frameworks.zi};return found??{kind,target,name}}function sourceGiven({prompt,module,
python,command,url},survey){const typed=Object.entries({prompt,module,python,command,http:url}).filter(([,value2])=>value2!==void 0);if(typed.length>1)throw new errors.eb("An agent is of one kind. Giv\
e one of --prompt, --module, --python, --command and --url.");const[[kind,value=""]=[]]=typed;return kind===void 0?void 0:readSource(kind,value,survey)}function cannotTell({modelUsers}){const users=(0,
common_text.XT)(modelUsers.map(({file,library})=>`${file} (${library})`));return`No agent was found that Greenroom knows how to call, though this code talks to a model: ${users}.`}async function askForSource(survey,ask){
const offers=[...survey.candidates.slice(0,MOST_OFFERED).map(source=>[(0,candidates.B6)(source),source]),...Object.entries(KIND_QUESTIONS).map(([kind,{offer}])=>[offer,{kind}])];const isUnknown=survey.
candidates.length===0&&survey.modelUsers.length>0;if(isUnknown&&ask===takeSuggestion){const flag=survey.modelUsers[0]?.file.endsWith(".py")?"--python":"--module";const advice=`Run: greenroom init ${flag}\
 "", and call your agent from the function that it writes.`;throw new errors.eb(`${cannotTell(survey)} Nothing was written. ${advice}`)}const menu=offers.map(([label],index)=>`  ${index+1}  ${label}
`).join("");const question=`${isUnknown?`${cannotTell(survey)}
`:""}What should Greenroom evaluate?
${menu}Number`;const chosen=await ask(question,isUnknown?"":"1",answer=>{const[,source]=offers[Number(answer)-1]??[];if(!source)throw new errors.eb(`Give a number from 1 to ${offers.length}.`);return source});
if(chosen.target)return chosen;return ask(KIND_QUESTIONS[chosen.kind].question,"",answer=>readSource(chosen.kind,answer,survey))}function withFileAsSource(given){const{folder:path,...rest}=given;if(path===
void 0||!(0,external_node_fs_.statSync)(path.replace(/:[\w$]+$/,""),{throwIfNoEntry:false})?.isFile())return given;const language=(0,candidates.XS)(path.replace(/:[\w$]+$/,""));return{...rest,[language===
"node"?"module":language??"prompt"]:path}}function findingsIn({folder},survey){const place=folder===void 0?"":pathIn(survey,folder);return{...survey,candidates:survey.candidates.filter(one=>(0,paths.UO)(
place,one.folder??one.target)),modelUsers:survey.modelUsers.filter(({file})=>(0,paths.UO)(place,file))}}function unlessGiven(ask,given){return given===void 0?ask:async(_question,_suggestion,read)=>read(
given)}async function chooseAgent(given,survey,ask){const place=given.folder===void 0?void 0:pathIn(survey,given.folder);const source=sourceGiven(given,survey)??await askForSource(findingsIn(given,survey),
ask);const name=await unlessGiven(ask,given.name)("Its name",(0,init_choices.SX)(place===void 0?source:{target:place,folder:place},survey),readName);const askModel=unlessGiven(source.kind==="prompt"?ask:
takeSuggestion,given.model);const model=await askModel("Its model",init_choices.IS,readModel);const askJudge=unlessGiven(survey.judge?takeSuggestion:ask,given.judge===false?NO_JUDGE:given.judge);const judge=await askJudge(
`The model that judges its answers, or "${NO_JUDGE}"`,survey.judge?NO_JUDGE:model,readModel);const folder=place??(0,init_choices.xW)(source,name,survey);return{source,name,folder,model,judge:judge===NO_JUDGE?
void 0:judge}}function chooseAction(given,survey,ask){const question="Where Greenroom's Action is on GitHub";return unlessGiven(survey.workflow?takeSuggestion:ask,given.action)(question,workflow.ay,readAction)}
var agents_implementation=__webpack_require__(5586);;const USUAL_KEY="OPENAI_API_KEY";const BUILD_MEMBERS={npm:"npm run build --workspaces --if-present",pnpm:"pnpm --recursive run build"};async function newAgentFiles(choices,survey){
const{name,folder}=choices;const namesake=survey.agents.find(agent=>agent.name===name);if(namesake?.folder===folder&&(0,init_choices.MB)(namesake,choices.source,survey))return{};if(namesake)throw new errors.
eb(`The agent in ${namesake.file} is named "${name}" too. Give another --name.`);const elsewhere='Name another folder, as in "greenroom init agents/NAME".';if(!(0,paths.UO)(survey.directory,folder))throw new errors.
eb(`${folder||"The repository's root"} is outside the project's folder. ${elsewhere}`);const occupant=survey.agentFiles.find(file=>(0,paths.yS)(file)===folder);if(occupant)throw new errors.eb(`${occupant}\
 is another agent. ${elsewhere}`);const foreign=survey.files.find(file=>(0,layout.Re)(folder,file));if(foreign)throw new errors.eb(`${foreign} would be read as a suite of the new agent. ${elsewhere}`);
const files2=agentFiles(choices,survey);const ignored=await(0,git.bR)(survey.repository.git(["check-ignore","--",...Object.keys(files2)]));if(ignored)throw new errors.eb(`Git ignores ${ignored.split("\
\n")[0]}, so it would never be found. Change .gitignore, or the folder.`);return files2}function writeMissing(root,files2){return Object.entries(files2).flatMap(([file,text])=>{const path=(0,external_node_path_.
join)(root,file);try{if((0,external_node_fs_.lstatSync)(path,{throwIfNoEntry:false}))return[];(0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(path),{recursive:true});(0,external_node_fs_.
writeFileSync)(path,text,{flag:"wx"});return[file]}catch(error){throw new errors.eb(`${file} cannot be written (${(0,errors.bD)(error)}). Put that right, and run this again.`)}})}function secretsOf(agents){
const judges=agents.flatMap(({suites})=>suites.flatMap(({cases})=>cases.flatMap(({settings})=>settings.judge??[])));const models=agents.flatMap(({implementation})=>(0,agents_implementation.Rd)(implementation).
map(({spec})=>(0,json.fK)(spec,"prompt")));return[...new Set([...models,...judges].map(model=>String((0,json.fK)(model,"apiKeyEnv")??USUAL_KEY)))]}function optionalSecretsOf(agents,survey){const files2=agents.
flatMap(({implementation})=>(0,agents_implementation.rD)(implementation).map(({file})=>file));const needed=secretsOf(agents);return[...new Set(files2.flatMap(file=>survey.keysAbove((0,paths.yS)(file))))].
filter(key=>!needed.includes(key))}function buildOf({name,language,folder},survey){const{files:files2,read}=survey;const file=external_node_path_.posix.join(folder,"package.json");if(language!=="node"||
!files2.includes(file))return void 0;if(!(0,json.fK)((0,json.qF)(read(file)),"workspaces")&&!files2.includes(external_node_path_.posix.join(folder,"pnpm-workspace.yaml")))return void 0;if((0,package_managers.
y)(survey,folder,"build"))return`${name} run build`;const members=files2.filter(one=>(0,paths.UO)(folder,one)&&external_node_path_.posix.basename(one)==="package.json");return members.some(one=>(0,package_managers.
y)(survey,(0,paths.yS)(one),"build"))?BUILD_MEMBERS[name]:void 0}function versionFileOf({language,folder},{files:files2}){const names=language==="node"?[".nvmrc",".node-version"]:[".python-version"];const places=(0,
paths.tD)(folder).flatMap(above=>names.map(name=>external_node_path_.posix.join(above,name)));return places.find(file=>files2.includes(file))}function packageManagersOf(agents,survey){const needed=agents.
flatMap(({implementation})=>(0,agents_implementation.rD)(implementation).flatMap(({kind,file})=>survey.packageManagersFor((0,paths.yS)(file)).filter(({language})=>kind==="command"||language===(kind===
"python"?"python":"node"))));return[...new Map(needed.map(one=>[external_node_path_.posix.join(one.folder,one.marker),one])).values()]}function workflowFiles(agents,action,survey){if(survey.workflow)return{};
const installs=packageManagersOf(agents,survey).map(manager=>({...manager,build:buildOf(manager,survey),versionFile:versionFileOf(manager,survey)}));const{defaultBranch}=survey;return{[workflow.XC]:(0,
workflow.LS)({action,defaultBranch,installs,secrets:[...secretsOf(agents),...optionalSecretsOf(agents,survey)]})}}function serviceSteps({implementation}){return(0,agents_implementation.qp)(implementation).
flatMap(({url,commit,file})=>{if((0,http.U)(url))return[`Have the workflow start the service at ${url} before Greenroom's step.`];return commit===void 0?[`Set "ready" in ${file}, so that an old deploy\
ment cannot pass for a change.`]:[]})}function installSteps(added,survey){const{workflow:workflow2}=survey;const lacking=workflow2?packageManagersOf(added,survey).filter(({install})=>!survey.read(workflow2).
includes(install)):[];return lacking.map(({install,folder})=>`Have ${workflow2} install the dependencies: ${install}${folder&&`, in ${folder}`}`)}function nextSteps(agents,written,action,survey){const secrets=secretsOf(
agents);const optional=optionalSecretsOf(agents,survey);const suite=agents.flatMap(({suites})=>suites).find(({file})=>written.includes(file));const hasWorkflow=written.includes(workflow.XC);return[suite&&
`Add your own cases to ${suite.file}.`,`Try it here, with ${secrets.join(" and ")} set or in .env: greenroom run`,hasWorkflow&&action===workflow.ay&&`In ${workflow.XC}, replace OWNER with the account \
that holds your copy of Greenroom.`,!hasWorkflow&&!survey.workflow&&`${workflow.XC} exists, and was left alone. Add a step to it: uses: ${action}`,...installSteps(agents.filter(({file})=>written.includes(
file)),survey),...agents.flatMap(serviceSteps),...secrets.map(name=>`Add the secret ${name}: on GitHub, Settings \u2192 Secrets and variables \u2192 Actions.`),optional.length>0&&`Do the same for thos\
e of ${optional.join(", ")} that the agent uses.`,`Commit, open a pull request, and require the status "greenroom" on ${survey.defaultBranch}: Settings \u2192 Rules.`].filter(step=>typeof step==="stri\
ng")}var workspace=__webpack_require__(10262);var files=__webpack_require__(38994);var cli_arguments=__webpack_require__(11506);var console=__webpack_require__(81783);;async function refreshSchemas(root){
for(const[file,text]of Object.entries(schemaFiles())){await(0,files.v)((0,external_node_path_.join)(root,file),text);(0,console.cv)(`Wrote ${file}`)}}function explainChoice({source,model},[first,...others]){
if(!first)return'No agent was found, so this is a starter prompt. To test your own, see "greenroom init --help".';const lines=[`Found ${(0,candidates.B6)(first)}.`,source.kind==="prompt"&&`Greenroom s\
ends it to ${model} itself, and runs none of your code.`,others.length>0&&`Also found: ${(0,common_text.XT)(others.map(candidates.B6),5)}. Add one with: greenroom init FILE:NAME`];return lines.filter(
Boolean).join("\n")}async function init(folder,flags){const location=await(0,workspace.m0)((0,cli_arguments.ms)(flags));if(flags.schemas)return refreshSchemas(location.root);const survey=await surveyRepository(
location);const given=withFileAsSource({...flags,folder});const isInteractive=process.stdin.isTTY&&process.stdout.isTTY&&!flags.yes;const namesSource=[given.prompt,given.module,given.python,given.command,
given.url].some(one=>one!==void 0);const namesAgent=namesSource||folder!==void 0||flags.name!==void 0;const addsAgent=isInteractive||namesAgent||survey.agentFiles.length===0;const interview=async ask=>({
choices:addsAgent?await chooseAgent(given,survey,ask):void 0,action:await chooseAction(given,survey,ask)});const{choices,action}=await(isInteractive?onTerminal(interview):interview(takeSuggestion));const written=writeMissing(
survey.root,{...choices&&await newAgentFiles(choices,survey),...schemaFiles()});if(isInteractive)(0,console.cv)("");else if(choices&&!namesSource)(0,console.cv)(explainChoice(choices,findingsIn(given,
survey).candidates));for(const file of written)(0,console.cv)(`Wrote ${file}`);const{agents}=(await(0,workspace.OH)((0,cli_arguments.ms)(flags),{...location,directory:""})).project;for(const file of writeMissing(
survey.root,workflowFiles(agents,action,survey))){written.push(file);(0,console.cv)(`Wrote ${file}`)}if(written.length===0)(0,console.cv)("Everything is there already. To add an agent, name it: greenr\
oom init agents/NAME");const steps=nextSteps(agents,written,action,survey).map((step,index)=>`  ${index+1}. ${step}`);(0,console.cv)(`
Next:
${steps.join("\n")}`)}})};
