export const id=851;export const ids=[851];export const modules={62915:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{initCommand:()=>initCommand});var external_node_path_=__webpack_require__(76760);var external_node_fs_=__webpack_require__(73024);var dist=__webpack_require__(38815);var http=__webpack_require__(
67686);var kinds=__webpack_require__(54949);var bundle=__webpack_require__(3741);var paths=__webpack_require__(29353);var layout=__webpack_require__(96547);;const PROMPT=`You are the assistant of a sm\
all online shop. Answer briefly and politely.

- Orders can be returned within 30 days of delivery.
- Refunds arrive within five working days.

If you do not know something, say so, and offer to pass the question on.
`;const MODULE=`export default async function answer({ input }) {
  // Call your agent here. The request also has "messages", "params" and "sessionId".
  // Report { toolCalls, usage } beside the answer, to have tools and tokens checked too.
  return { answer: \`Hello! I am here to answer your questions. You asked: \${input}\` };
}
`;const PYTHON=`import json
import sys

request = json.load(sys.stdin)  # input, messages, params and sessionId

# Call your agent here. Report "toolCalls" and "usage" beside the answer, to have tools and tokens checked too.
answer = f"Hello! I am here to answer your questions. You asked: {request['input']}"

print(json.dumps({"answer": answer}))
`;const STARTERS={prompt:{name:"prompt.md",text:PROMPT},module:{name:"agent.mjs",text:MODULE},command:{name:"agent.py",text:PYTHON}};var git=__webpack_require__(1345);var json=__webpack_require__(29927);
var load=__webpack_require__(13850);var reader=__webpack_require__(61238);var yaml_file=__webpack_require__(69463);;const LOCKED=[{language:"node",marker:"package-lock.json",install:"npm ci"},{language:"\
node",marker:"pnpm-lock.yaml",install:"corepack enable && pnpm install --frozen-lockfile"},{language:"node",marker:"yarn.lock",install:"corepack enable && yarn install"},{language:"node",marker:"bun.l\
ock",install:"npm install --global bun && bun install --frozen-lockfile"},{language:"python",marker:"uv.lock",install:"pipx install uv && uv sync --locked",python:"uv run python"},{language:"python",marker:"\
poetry.lock",install:"pipx install poetry && poetry install --no-root",python:"poetry run python"},{language:"python",marker:"requirements.txt",install:"pip install -r requirements.txt"}];const UNLOCKED=[
{language:"node",marker:"package.json",install:"npm install"},{language:"python",marker:"pyproject.toml",install:"pip install ."}];function toolchainsFor(folder,exists){const found=[LOCKED,UNLOCKED].flatMap(
known=>(0,paths.tD)(folder).flatMap(above=>known.filter(({marker})=>exists(external_node_path_.posix.join(above,marker))).map(one=>({...one,folder:above}))));return found.filter(one=>found.find(({language})=>language===
one.language)===one)};const MOST_CANDIDATES=6;const PROMPT_FILE=/(^|\/)((system[-_.]?)?prompt|system|[^/]+[-_.]prompt|prompts\/(?!readme)[^/]+)\.(md|txt)$|\.prompt$/i;const ELSEWHERE=/(^|\/)(\.[^/]+|node_modules|vendor|dist|docs?|tests?|evals)\//;
function sourceIn(file,{read,toolchainsFor:toolchainsFor2}){if(PROMPT_FILE.test(file))return{kind:"prompt",target:file};const name=external_node_path_.posix.basename(file);if(/^agent\.[cm]?[jt]s$/.test(
name)&&/^export default (async|function|\()/m.test(read(file)))return{kind:"module",target:file};if(name!=="agent.py"||!read(file).includes("sys.stdin"))return void 0;const folder=(0,paths.yS)(file);return{
kind:"command",target:pythonCommand(toolchainsFor2(folder)),folder}}function pythonCommand(toolchains){const plain=process.platform==="win32"?"python":"python3";return`${toolchains.find(({python})=>python)?.
python??plain} agent.py`}async function defaultBranchOf({repository}){const target=ref=>(0,git.bR)(repository.git(["symbolic-ref","--quiet","--short",ref]));const onOrigin=await target("refs/remotes/o\
rigin/HEAD");if(onOrigin)return onOrigin.replace(/^origin\//,"");for(const usual of["main","master"])if(await repository.commitOf(`refs/heads/${usual}`))return usual;return await target("HEAD")??"main"}
async function settingsIn({root,directory},files2){const present=(0,layout.CS)(directory).filter(file=>files2.includes(file));const written=await Promise.all(present.map(file=>yaml_file._.read(new reader.
mP(root),file)));const judge=Object.assign({},...written.map(yaml=>(0,json.fK)(yaml?.value,"judge")));return{hasSettings:present.length>0,judge:judge.model===void 0?void 0:judge}}async function surveyRepository(location){
const{root,repository}=location;const tree=await repository.workingTree();const files2=tree.visible;const{project,agentFiles:agentFiles2}=await(0,load.g)({root,directory:"",files:files2,rootName:repository.
name});const read=file=>new TextDecoder().decode((0,external_node_fs_.readFileSync)((0,external_node_path_.join)(root,file)));const view={read,toolchainsFor:folder=>toolchainsFor(folder,tree.has)};const passedOver=new Set(
[...tree.symlinks,...project.agents.flatMap(agent=>agent.files)]);const candidates=files2.filter(file=>(0,paths.UO)(location.directory,file)&&!ELSEWHERE.test(file)&&!passedOver.has(file)).flatMap(file=>{
const source=sourceIn(file,view);return source?[{source,depth:(0,paths.tD)(file).length}]:[]}).sort((a,b)=>a.depth-b.depth).slice(0,MOST_CANDIDATES).map(({source})=>source);const workflow=files2.find(
file=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(file)&&/^[\s-]*uses:.*\/greenroom\b/im.test(read(file)));const found={files:files2,agents:project.agents,agentFiles:agentFiles2,candidates,workflow};return{
...location,...view,...found,...await settingsIn(location,files2),defaultBranch:await defaultBranchOf(location)}};const SCHEMA_KINDS=["project","agent","suite"];const SCHEMA_FOLDER=".github/greenroom";
function schemaFiles(){const names=SCHEMA_KINDS.map(kind=>`${kind}.schema.json`);return Object.fromEntries(names.map(name=>[`${SCHEMA_FOLDER}/${name}`,(0,external_node_fs_.readFileSync)((0,bundle.p)("\
..","schemas",name),"utf8")]))}function pathBetween(folder,file){return external_node_path_.posix.relative(`/${folder}`,`/${file}`)}function yamlFile(file,kind,parts){const schema=pathBetween((0,paths.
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
  # ready: /version`;function bodyOf({kind,target,folder,model},survey){if(kind==="http")return{keys:{http:{url:target}},starter:{}};if(kind==="command"&&target)return{keys:{command:target},starter:{}};
const file=target??external_node_path_.posix.join(folder,STARTERS[kind].name);const written=pathBetween(folder,file);const keys={prompt:{prompt:{file:written,model}},module:{module:written},command:{command:pythonCommand(
survey.toolchainsFor(folder))}}[kind];return{keys,starter:(0,external_node_fs_.existsSync)((0,external_node_path_.join)(survey.root,file))?{}:{[file]:STARTERS[kind].text}}}function agentFiles(choices,survey){
const{kind,target="",name,folder,judge}=choices;const{keys,starter}=bodyOf(choices,survey);const isNew=Object.keys(starter).length>0;const read=written=>survey.read(external_node_path_.posix.join(folder,
written));const params=isNew?[]:(0,kinds.U)(kind).requiredParams?.(keys,read)??[];const isJudged=Boolean(judge??survey.judge);const judgeKeys=judge!==void 0&&{judge:{model:judge}};return{...!survey.hasSettings&&
yamlFile(external_node_path_.posix.join(survey.directory,"greenroom.yaml"),"project",["# Defaults for every agent. An agent, a suite or a case can set its own.",judgeKeys,{thresholds:{default:{min:4}}}]),
...yamlFile(external_node_path_.posix.join(folder,"greenroom.agent.yaml"),"agent",[`${(0,dist.As)({name,...keys},{lineWidth:0})}${kind==="http"&&!(0,http.U)(target)?READY_ADVICE:""}`,survey.hasSettings&&
judgeKeys,!isJudged&&'# Without a judge, answers are scored by their word overlap with "expected".\ndimensions: [similarity]',kind!=="prompt"&&WATCH_ADVICE]),...starter,...yamlFile(external_node_path_.
posix.join((0,layout.y0)(folder),"basics.yaml"),"suite",[params.length>0&&`# The prompt uses these. Give them real values.
${(0,dist.As)({params:Object.fromEntries(params.map(param=>[param,"example"]))})}`,kind==="prompt"&&isNew&&isJudged?SUITE_FOR_STARTER_PROMPT:suiteForAnyAgent(isJudged),NEXT_CASE])}}var case_ids=__webpack_require__(
37546);;const SUGGESTED_MODEL="gpt-6-luna";const SAYS_NOTHING=/^(|\.|src|lib|app|main|index|agents?|prompts?|system|system[-_.]?prompt)$/i;function fileOf({kind,target}){return kind==="prompt"||kind===
"module"?target:void 0}function suggestName(source,{repository}){if(!source.target)return"assistant";const{name,dir}=external_node_path_.posix.parse(fileOf(source)??`${source.folder??""}/agent`);const words=[
name.replace(/[-_.]prompt$/i,""),...dir.split("/").reverse()];return(0,case_ids.t)(words.find(word=>!SAYS_NOTHING.test(word))??repository.name)}function suggestFolder(source,name,survey){const file=fileOf(
source);const own=external_node_path_.posix.join(survey.directory,"agents",name);if(file===void 0)return source.folder??own;const beside=(0,paths.yS)(file);const isShared=source.kind==="prompt"&&external_node_path_.
posix.basename(beside)!==name;const agentThere=survey.agents.find(({folder})=>folder===beside);const isTaken=agentThere?agentThere.name!==name:survey.files.some(one=>(0,layout.Re)(beside,one));return isShared||
isTaken?own:beside}var promises_=__webpack_require__(26848);var errors=__webpack_require__(71922);;const takeSuggestion=async(_,suggestion,read)=>read(suggestion);async function onTerminal(interview){
const terminal=(0,promises_.createInterface)({input:process.stdin,output:process.stdout});const stopped=new Promise((_,reject)=>{terminal.on("close",()=>reject(new errors.eb("\nStopped. Nothing was wri\
tten.")))});const ask=async(question,suggestion,read)=>{const answer=await terminal.question(`${question}${suggestion&&` [${suggestion}]`}: `);try{return read(answer.trim()||suggestion)}catch(error){if(!(error instanceof
errors.eb))throw error;return ask(`${error.message}
${question.split("\n").at(-1)}`,suggestion,read)}};try{return await Promise.race([stopped,interview(ask)])}finally{terminal.close()}};const WORKFLOW_FILE=".github/workflows/greenroom.yml";const UNKNOWN_ACTION="\
OWNER/greenroom@v1";const LANGUAGE_STEPS={node:{uses:"actions/setup-node@v6",with:{"node-version":24}},python:{uses:"actions/setup-python@v6",with:{"python-version":"3.13"}}};function workflowText({action,
defaultBranch,toolchains,secrets}){const document=(0,dist.Tp)((0,external_node_fs_.readFileSync)((0,bundle.p)("..","examples","workflows","basic.yml"),"utf8"));document.setIn(["on","push","branches",0],
defaultBranch);const steps=document.getIn(["jobs","evaluate","steps"]);const installs=toolchains.flatMap(({language,install,folder})=>[LANGUAGE_STEPS[language],{run:install,"working-directory":folder||
void 0}]);steps.items.splice(-1,0,...installs.map(step=>document.createNode(step)));const last=steps.items.length-1;steps.setIn([last,"uses"],action);steps.setIn([last,"env"],Object.fromEntries(secrets.
map(name=>[name,`\${{ secrets.${name} }}`])));return document.toString({lineWidth:0,flowCollectionPadding:false})};const NO_JUDGE="none";const KIND_QUESTIONS={prompt:{offer:"A system prompt and a mode\
l",question:"Its file (empty for a starter)"},module:{offer:"A JavaScript or TypeScript function",question:"Its file (empty for a starter)"},command:{offer:"A command, in any language",question:"The c\
ommand (empty for a starter in Python)"},http:{offer:"An HTTP service",question:"Its URL"}};function matching(pattern,advice){return answer=>{if(!pattern.test(answer))throw new errors.eb(advice);return answer}}
const readName=matching(/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,"An agent's name is made of letters, digits and dashes. Give another.");const readModel=matching(/^\S+$/,`Give the name of a model, such as ${SUGGESTED_MODEL}\
.`);const readAction=matching(/^([\w.-]+\/[\w./-]+@\S+|\.\/.*)$/,"Give the Action as owner/repository@version.");const readUrl=matching(/^https?:\/\/[^\s/@]+(\/\S*)?$/,'Give a URL that begins with htt\
p:// or https://, without a password: "headers" can read one from the environment.');function pathIn({root},typed){const path=(0,paths.Iw)(root,(0,external_node_path_.resolve)((0,external_node_fs_.realpathSync)(
"."),typed));if(path===void 0)throw new errors.eb(`${typed} is outside the repository. Give a path inside it.`);return path}function readSource(kind,typed,survey){if(kind==="http")return{kind,target:readUrl(
typed)};if(typed==="")return{kind};if(kind==="command")return{kind,target:typed,folder:pathIn(survey,".")};const target=pathIn(survey,typed);if(!(0,external_node_fs_.statSync)(typed,{throwIfNoEntry:false})?.
isFile())throw new errors.eb(`There is no file ${typed}. Check the path, or give "" to have a starter written.`);return{kind,target}}function sourceGiven({prompt,module,command,url},survey){const typed=Object.
entries({prompt,module,command,http:url}).filter(([,value2])=>value2!==void 0);if(typed.length>1)throw new errors.eb("An agent is of one kind. Give one of --prompt, --module, --command and --url.");const[
[kind,value=""]=[]]=typed;return kind===void 0?void 0:readSource(kind,value,survey)}async function askForSource(survey,ask){const offers=[...survey.candidates.map(source=>[`${source.target}${source.folder?
`, in ${source.folder}`:""}`,source]),...Object.entries(KIND_QUESTIONS).map(([kind,{offer}])=>[offer,{kind}])];const menu=offers.map(([label],index)=>`  ${index+1}  ${label}
`).join("");const chosen=await ask(`What should Greenroom evaluate?
${menu}Number`,"1",answer=>{const[,source]=offers[Number(answer)-1]??[];if(!source)throw new errors.eb(`Give a number from 1 to ${offers.length}.`);return source});if(chosen.target)return chosen;return ask(
KIND_QUESTIONS[chosen.kind].question,"",answer=>readSource(chosen.kind,answer,survey))}function unlessGiven(ask,given){return given===void 0?ask:async(_question,_suggestion,read)=>read(given)}async function chooseAgent(given,survey,ask){
const place=given.folder===void 0?void 0:pathIn(survey,given.folder);const inPlace={...survey,candidates:survey.candidates.filter(one=>isIn(place,one))};const source=sourceGiven(given,survey)??await askForSource(
inPlace,ask);const name=await unlessGiven(ask,given.name)("Its name",suggestName(place===void 0?source:{target:place,folder:place},survey),readName);const askModel=unlessGiven(source.kind==="prompt"?ask:
takeSuggestion,given.model);const model=await askModel("Its model",SUGGESTED_MODEL,readModel);const askJudge=unlessGiven(survey.judge?takeSuggestion:ask,given.judge===false?NO_JUDGE:given.judge);const judge=await askJudge(
`The model that judges its answers, or "${NO_JUDGE}"`,survey.judge?NO_JUDGE:model,readModel);const folder=place??suggestFolder(source,name,survey);return{kind:source.kind,target:source.target,name,folder,
model,judge:judge===NO_JUDGE?void 0:judge}}function isIn(place,{target,folder}){return place===void 0||(folder??(0,paths.yS)(target))===place}function chooseAction(given,survey,ask){const question="Wh\
ere Greenroom's Action is on GitHub";return unlessGiven(survey.workflow?takeSuggestion:ask,given.action)(question,UNKNOWN_ACTION,readAction)}var agents_body=__webpack_require__(45344);var collections=__webpack_require__(
4832);;const USUAL_KEY="OPENAI_API_KEY";async function newAgentFiles(choices,survey){const{name,folder}=choices;const namesake=survey.agents.find(agent=>agent.name===name);if(namesake?.folder===folder)
return{};if(namesake)throw new errors.eb(`The agent in ${namesake.file} is named "${name}" too. Give another --name.`);const elsewhere='Name another folder, as in "greenroom init agents/NAME".';if(!(0,
paths.UO)(survey.directory,folder))throw new errors.eb(`${folder||"The repository's root"} is outside the project's folder. ${elsewhere}`);const occupant=survey.agentFiles.find(file=>(0,paths.yS)(file)===
folder);if(occupant)throw new errors.eb(`${occupant} is another agent. ${elsewhere}`);const foreign=survey.files.find(file=>(0,layout.Re)(folder,file));if(foreign)throw new errors.eb(`${foreign} would\
 be read as a suite of the new agent. ${elsewhere}`);const files2=agentFiles(choices,survey);const ignored=await(0,git.bR)(survey.repository.git(["check-ignore","--",...Object.keys(files2)]));if(ignored)
throw new errors.eb(`Git ignores ${ignored.split("\n")[0]}, so it would never be found. Change .gitignore, or the folder.`);return files2}function writeMissing(root,files2){return Object.entries(files2).
flatMap(([file,text])=>{const path=(0,external_node_path_.join)(root,file);try{if((0,external_node_fs_.lstatSync)(path,{throwIfNoEntry:false}))return[];(0,external_node_fs_.mkdirSync)((0,external_node_path_.
dirname)(path),{recursive:true});(0,external_node_fs_.writeFileSync)(path,text,{flag:"wx"});return[file]}catch(error){throw new errors.eb(`${file} cannot be written (${(0,errors.bD)(error)}). Put that\
 right, and run this again.`)}})}function secretsOf(agents){const judges=agents.flatMap(({suites})=>suites.flatMap(({cases})=>cases.flatMap(({settings})=>settings.judge??[])));const models=agents.flatMap(
({body})=>(0,agents_body.Rd)(body).map(({spec})=>(0,json.fK)(spec,"prompt")));return[...new Set([...models,...judges].map(model=>String((0,json.fK)(model,"apiKeyEnv")??USUAL_KEY)))]}function workflowFiles(agents,action,survey){
if(survey.workflow)return{};const needed=agents.flatMap(({body})=>(0,agents_body.ry)(body,"process").flatMap(({kind,file})=>survey.toolchainsFor((0,paths.yS)(file)).filter(({language})=>kind==="comman\
d"||language==="node")));const byMarker=(0,collections.$z)(needed,({folder,marker})=>external_node_path_.posix.join(folder,marker));const toolchains=[...byMarker.values()].flatMap(same=>same.slice(0,1));
const{defaultBranch}=survey;return{[WORKFLOW_FILE]:workflowText({action,defaultBranch,toolchains,secrets:secretsOf(agents)})}}function serviceSteps({body}){return(0,agents_body.ry)(body,"service").flatMap(
({spec,file})=>{const{url,ready}=spec.http;if((0,http.U)(url))return[`Have the workflow start the service at ${url} before Greenroom's step.`];return ready===void 0?[`Set "ready" in ${file}, so that a\
n old deployment cannot pass for a change.`]:[]})}function nextSteps(agents,written,action,survey){const secrets=secretsOf(agents);const suite=agents.flatMap(({suites})=>suites).find(({file})=>written.
includes(file));const hasWorkflow=written.includes(WORKFLOW_FILE);return[suite&&`Add your own cases to ${suite.file}.`,`Try it here, with ${secrets.join(" and ")} set: greenroom run`,hasWorkflow&&action===
UNKNOWN_ACTION&&`In ${WORKFLOW_FILE}, replace OWNER with the account that holds your copy of Greenroom.`,!hasWorkflow&&!survey.workflow&&`${WORKFLOW_FILE} exists, and was left alone. Add a step to it:\
 uses: ${action}`,...agents.flatMap(serviceSteps),...secrets.map(name=>`Add the secret ${name}: on GitHub, Settings \u2192 Secrets and variables \u2192 Actions.`),`Commit, open a pull request, and req\
uire the status "greenroom" on ${survey.defaultBranch}: Settings \u2192 Rules.`].filter(step=>typeof step==="string")}var files=__webpack_require__(38994);var workspace=__webpack_require__(84410);var cli_arguments=__webpack_require__(
11506);var console=__webpack_require__(81783);;async function refreshSchemas(root){for(const[file,text]of Object.entries(schemaFiles())){await(0,files.v)((0,external_node_path_.join)(root,file),text);
(0,console.cv)(`Wrote ${file}`)}}async function init(folder,flags){const location=await(0,workspace.m0)((0,cli_arguments.ms)(flags));if(flags.schemas)return refreshSchemas(location.root);const survey=await surveyRepository(
location);const given={...flags,folder};const isInteractive=process.stdin.isTTY&&process.stdout.isTTY&&!flags.yes;const namesAgent=[folder,flags.prompt,flags.module,flags.command,flags.url,flags.name].
some(one=>one!==void 0);const addsAgent=isInteractive||namesAgent||survey.agentFiles.length===0;const interview=async ask=>({choices:addsAgent?await chooseAgent(given,survey,ask):void 0,action:await chooseAction(
given,survey,ask)});const{choices,action}=await(isInteractive?onTerminal(interview):interview(takeSuggestion));const written=writeMissing(survey.root,{...choices&&await newAgentFiles(choices,survey),...schemaFiles()});
if(isInteractive)(0,console.cv)("");for(const file of written)(0,console.cv)(`Wrote ${file}`);const{agents}=(await(0,workspace.OH)((0,cli_arguments.ms)(flags),{...location,directory:""})).project;for(const file of writeMissing(
survey.root,workflowFiles(agents,action,survey))){written.push(file);(0,console.cv)(`Wrote ${file}`)}if(written.length===0)(0,console.cv)("Everything is there already. To add an agent, name it: greenr\
oom init agents/NAME");const steps=nextSteps(agents,written,action,survey).map((step,index)=>`  ${index+1}. ${step}`);(0,console.cv)(`
Next:
${steps.join("\n")}`)}const initCommand=program=>program.command("init").description("write an agent file, a first suite and the workflow; overwrites nothing").argument("[folder]","the agent's folder \
(default: beside its code, or agents/NAME)").option("--prompt <file>",'the agent is this system prompt ("" writes a starter)').option("--module <file>",'the agent is this JavaScript or TypeScript modu\
le ("" writes a starter)').option("--command <command>",'the agent is this command, run in its folder ("" writes a starter in Python)').option("--url <url>","the agent is this HTTP endpoint").option("\
--name <name>","the agent's name (default: after its file or folder)").option("--model <name>",`a prompt agent's model (default: ${SUGGESTED_MODEL})`).option("--judge <name>","the judge's model (defau\
lt: the project's, else --model)").option("--no-judge","add no judge: score by assertions and word overlap").option("--action <owner/repo@version>",`where the workflow finds Greenroom (default: ${UNKNOWN_ACTION}\
)`).option("-y, --yes","ask nothing, as when there is no terminal").option("--schemas","only replace the editors' schemas in .github/greenroom/ with this version's").addOption((0,cli_arguments.dW)()).
addHelpText("after",(0,cli_arguments.K1)("greenroom init",`greenroom init --prompt prompts/support.md --model ${SUGGESTED_MODEL} --yes`,'greenroom init services/bot --command "python bot.py"')).action(
init)}),38994:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{v:()=>writeAtomically});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(51455);
var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);var node_path__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.
n(node_path__WEBPACK_IMPORTED_MODULE_2__);const CHUNK_LENGTH=32*1024;function*inChunks(pieces){let chunk="";for(const piece of pieces){chunk+=piece;if(chunk.length<CHUNK_LENGTH)continue;yield chunk;chunk=
""}yield chunk}async function writeAtomically(path,content){const target=await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.realpath)(path).catch(()=>path);const temporary=`${target}.${(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.
randomBytes)(4).toString("hex")}.tmp`;await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.mkdir)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.dirname)(target),{recursive:true});try{await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.
writeFile)(temporary,typeof content==="string"||content instanceof Uint8Array?content:inChunks(content));const existing=await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.stat)(target).catch(()=>void 0);
if(existing)await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.chmod)(temporary,existing.mode);await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.rename)(temporary,target)}catch(error){await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.
rm)(temporary,{force:true});throw error}}}),96941:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{g:()=>hashValue,y:()=>hashBytes});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var _json_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(29927);function hashBytes(content){
return(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.createHash)("sha256").update(content).digest("hex").slice(0,24)}function hashValue(value){return hashBytes((0,_json_js__WEBPACK_IMPORTED_MODULE_1__.dj)(
value))}}),77509:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{b:()=>LIMITS,j:()=>mebibytes});const MIB=1024*1024;const LIMITS={yamlBytes:16*
MIB,yamlDepth:64,yamlAliasExpansions:1e6,dataBytes:128*MIB,jsonDatasetBytes:32*MIB,rows:2e5,columns:1e3,cells:1e7,turns:1e3,answerBytes:4*MIB,httpReplyBytes:64*MIB,toolRounds:100,patternMs:1e3,resultsBytes:500*
MIB};function mebibytes(bytes){return`${Math.round(bytes/MIB)} MiB`}}),50561:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Y:()=>OUTPUT_FILES});
const OUTPUT_FILES={results:"results.json",comment:"comment.md",junit:"junit.xml",grid:"results.csv",report:"report.html"}}),67349:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{B_:()=>totalIfKnown,JD:()=>totalSpend,Jc:()=>DEVIATIONS,MT:()=>amountOf,UL:()=>isDeviation,sJ:()=>totalMeasures});var _common_collections_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
4832);const DEVIATIONS=["tokens","time","cost"];function isDeviation(name){return DEVIATIONS.includes(name)}function amountOf(measures,deviation){if(deviation==="time")return measures.ms;if(deviation===
"cost")return measures.cost;return measures.usage&&measures.usage.inputTokens+measures.usage.outputTokens}function totalIfKnown(amounts){return amounts.every(amount=>amount!==void 0)?(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_0__.
cz)(amounts):void 0}function totalUsage(parts){const total={inputTokens:0,outputTokens:0};for(const part of parts){if(!part)return void 0;for(const key of Object.keys(part)){if(part[key])total[key]=(total[key]??
0)+part[key]}}return total}function totalMeasures(parts){return{ms:(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_0__.cz)(parts.map(part=>part.ms)),usage:totalUsage(parts.map(part=>part.usage)),cost:totalIfKnown(
parts.map(part=>part.cost))}}function totalSpend(parts){const total=key=>(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_0__.cz)(parts.map(part=>part[key]));return{calls:total("calls"),inputTokens:total(
"inputTokens"),outputTokens:total("outputTokens"),cost:total("cost"),unpriced:total("unpriced")}}})};
