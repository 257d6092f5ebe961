export const id=301;export const ids=[301];export const modules={61371:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{BB:()=>projectFolderOf,
Yh:()=>isManifest,eX:()=>languageOf,ub:()=>isPackageManifest,ue:()=>isLockFile});var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_path__WEBPACK_IMPORTED_MODULE_0__);var _common_paths_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(29353);const LOCK_FILE=/^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|.+\.lock|go\.sum|(requirements|constraints).*\.txt|pylock\..*toml)$/;
const PACKAGE_MANIFEST=/^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|.+\.csproj)$/;
const TOOL_SETTINGS=/^(pnpm-workspace\.yaml|[jt]sconfig.*\.json|\.npmrc|\.nvmrc|\.(node|python)-version|\.tool-versions|go\.work|Dockerfile)$/;const OF_NODE=/^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun)\.lock)$/;
const OF_PYTHON=/^(pyproject\.toml|setup\.(py|cfg)|(uv|poetry)\.lock|(requirements|constraints).*\.txt)$/;const IN_REQUIREMENTS_FOLDER=/(^|\/)requirements\/[^/]+\.txt$/;function projectFolderOf(file){
return(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(IN_REQUIREMENTS_FOLDER.test(file)?(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(file):file)}function isLockFile(file){return LOCK_FILE.
test(node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(file))||IN_REQUIREMENTS_FOLDER.test(file)}function isPackageManifest(file){return PACKAGE_MANIFEST.test(node_path__WEBPACK_IMPORTED_MODULE_0__.
posix.basename(file))}function isManifest(file){return isLockFile(file)||isPackageManifest(file)||TOOL_SETTINGS.test(node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(file))}function languageOf(file){
const name=node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(file);if(OF_NODE.test(name))return"node";return OF_PYTHON.test(name)||IN_REQUIREMENTS_FOLDER.test(file)?"python":void 0}}),61358:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{M:()=>packageManagersFor,y:()=>hasScript});var node_fs__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(73024);var node_fs__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_fs__WEBPACK_IMPORTED_MODULE_0__);var node_path__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_1__);
var _common_json_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(29927);var _common_paths_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(29353);const LOCKED=[{name:"npm",language:"node",marker:"\
package-lock.json",install:"npm ci"},{name:"npm",language:"node",marker:"npm-shrinkwrap.json",install:"npm ci"},{name:"pnpm",language:"node",marker:"pnpm-lock.yaml",install:"pnpm install --frozen-lock\
file"},{name:"yarn",language:"node",marker:"yarn.lock",install:"yarn install --frozen-lockfile"},{name:"bun",language:"node",marker:"bun.lock",install:"bun install --frozen-lockfile"},{name:"uv",language:"\
python",marker:"uv.lock",install:"uv sync --frozen --all-packages"},{name:"poetry",language:"python",marker:"poetry.lock",install:"poetry install --no-root"},{name:"pip",language:"python",marker:"requ\
irements.txt",install:"pip install -r requirements.txt"}];const UNLOCKED=[{name:"npm",language:"node",marker:"package.json",install:"npm install"},{name:"pip",language:"python",marker:"pyproject.toml",
install:"pip install -e ."}];function packageManagersFor(folder,exists){const found=[LOCKED,UNLOCKED].flatMap(known=>(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_2__.tD)(folder).flatMap(above=>known.filter(
({marker})=>exists(node_path__WEBPACK_IMPORTED_MODULE_1__.posix.join(above,marker))).map(one=>({...one,folder:above}))));return found.filter(one=>found.find(({language})=>language===one.language)===one)}
function hasScript({root},folder,name){const path=(0,node_path__WEBPACK_IMPORTED_MODULE_1__.join)(root,folder,"package.json");const manifest=(0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(path)&&
(0,_common_json_js__WEBPACK_IMPORTED_MODULE_3__.qF)(new TextDecoder().decode((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)(path)));return typeof(0,_common_json_js__WEBPACK_IMPORTED_MODULE_3__.
fK)(manifest,`scripts.${name}`)==="string"}}),92481:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{K:()=>isScript});function isScript(file){
return/(?<!\.d)\.([cm]?[jt]s|[jt]sx)$/.test(file)}}),97657:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.d(__webpack_exports__,
{initCommand:()=>initCommand});var external_node_path_=__webpack_require__(76760);var external_node_fs_=__webpack_require__(73024);var dist=__webpack_require__(38815);var http=__webpack_require__(67686);
var kinds=__webpack_require__(8682);var bundle=__webpack_require__(3741);var environment=__webpack_require__(33323);var paths=__webpack_require__(29353);var layout=__webpack_require__(96547);;const REQUEST_TYPE="\
: { messages: { role: 'user' | 'assistant'; content: string }[]; sessionId: string }";function relative(from,to){return external_node_path_.posix.relative(`/${from}`,`/${to}`)}function inPython(target,name,folder,survey){
const isPackage=one=>one!==folder&&/^\w+$/.test(external_node_path_.posix.basename(one))&&survey.files.includes(external_node_path_.posix.join(one,"__init__.py"));const outside=(0,paths.tD)((0,paths.yS)(
target)).find(one=>!isPackage(one))??"";const isBelow=outside===(0,paths.yS)(target)&&/^(?!src\/)[\w/]+\.py$/.test(relative(folder,target));const top=isBelow?folder:outside;const module=relative(top,target).
replace(/(\/__init__)?\.py$/,"").replaceAll("/",".");return{name:"greenroom_agent.py",imported:`from ${module} import ${name}`,env:top===folder?{}:{PYTHONPATH:relative(folder,top)}}}function adapterFor(framework,target,exported,folder,survey){
const source=survey.read(target);if(framework.language==="python"){const{name:name2,imported:imported2,env}=inPython(target,exported,folder,survey);return{name:name2,imported:imported2,text:framework.
adapter({imported:imported2,name:exported,source,typed:""}),env:{...framework.env,...env}}}const isTypeScript=/\.[cm]?tsx?$/.test(target);const path=relative(folder,target).replace(/^(?!\.\.\/)/,"./").
replace(/\.([cm]?)tsx?$/,".$1js");const name=exported==="default"?"agent":exported;const imported=`import ${exported==="default"?name:`{ ${name} }`} from ${JSON.stringify(path).replaceAll("'","\\'").replace(
/^"|"$/g,"'")};`;return{name:isTypeScript?"greenroom.agent.ts":"greenroom.agent.mjs",imported,text:framework.adapter({imported,name,source,typed:isTypeScript?REQUEST_TYPE:""}),env:{...framework.env}}}
;const PROMPT=`You are the assistant of a small online shop. Answer briefly and politely.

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
var package_managers=__webpack_require__(61358);var env_files=__webpack_require__(22028);var json=__webpack_require__(29927);var load=__webpack_require__(13850);var reader=__webpack_require__(61238);var yaml_file=__webpack_require__(
69463);var scripts=__webpack_require__(92481);var collections=__webpack_require__(4832);;const NO_TRACES={OPENAI_AGENTS_DISABLE_TRACING:"1"};const FRAMEWORKS=[{title:"OpenAI Agents SDK",language:"node",
library:/^@openai\/agents$/,creates:/^(new Agent|Agent\.create)\b/,env:NO_TRACES,adapter:({imported,name,typed})=>`import { assistant, run, user } from '@openai/agents';
${imported}

export default async function ({ messages }${typed}) {
  const history = messages.map(({ role, content }) => (role === 'user' ? user(content) : assistant(content)));
  // If its tools need a context, pass { context } as a third argument.
  const result = await run(${name}, history);
  const toolCalls = result.output.filter((item) => item.type === 'function_call');
  return { answer: result.finalOutput, toolCalls, usage: result.runContext.usage };
}
`},{title:"LangGraph",language:"node",library:/^(@langchain\/langgraph|langchain|deepagents)(\/|$)/,creates:/^(await )?(create(React|Deep)?Agent\b|new StateGraph\b[^;]*\.compile\(|\w+\s*\.compile\()/,
adapter:({imported,name,typed})=>`${imported}

export default async function ({ messages, sessionId }${typed}) {
  // Each turn brings the whole conversation, so it gets a thread of its own. The graph's settings go here too.
  const configurable = { thread_id: \`\${sessionId}-\${messages.length}\` };
  const state = await ${name}.invoke({ messages }, { configurable });
  const added = state.messages.slice(messages.length);
  const toolCalls = added.flatMap((message) => ('tool_calls' in message ? message.tool_calls : []));
  return { answer: added.at(-1)?.text, toolCalls };
}
`},{title:"AI SDK",language:"node",library:/^ai$/,creates:/^new (ToolLoopAgent|(Experimental_)?Agent)\b/,adapter:({imported,name,typed})=>`${imported}

export default async function ({ messages }${typed}) {
  const { text, steps, totalUsage } = await ${name}.generate({ messages });
  const toolCalls = steps.flatMap((step) => step.toolCalls).map(({ toolName, input }) => ({ name: toolName, input }));
  return { answer: text, toolCalls, usage: totalUsage };
}
`},{title:"OpenAI Agents SDK",language:"python",library:/^agents$/,creates:/^Agent[[(]/,env:NO_TRACES,adapter:({imported,name})=>`from agents import Runner

${imported}


async def reply(request: dict) -> dict:
    # If its tools need a context, pass context=\u2026 too.
    result = await Runner.run(${name}, request["messages"])
    items = [item.to_input_item() for item in result.new_items]
    usage = result.context_wrapper.usage
    return {
        "answer": result.final_output,
        "toolCalls": [item for item in items if item.get("type") == "function_call"],
        "usage": {"inputTokens": usage.input_tokens, "outputTokens": usage.output_tokens},
    }
`},{title:"LangGraph",language:"python",library:/^(langgraph|langchain|deepagents)(\.|$)/,creates:/^(create(_react|_deep)?_agent\(|(?!re\.)\w+\.compile\(|\(?\s*StateGraph\([^=]*\.compile\()/,adapter:({
imported,name,source})=>`${imported}


async def reply(request: dict) -> dict:
    messages = request["messages"]
    # Each turn brings the whole conversation, so it gets a thread of its own. The graph's settings go here too.
    config = {"configurable": {"thread_id": f"{request['sessionId']}-{len(messages)}"}}
    state = await ${name}.ainvoke({"messages": messages}, config${source.includes("context_schema")?", context={}":""})
    added = state["messages"][len(messages) :]
    text = added[-1].text
    return {
        "answer": text if isinstance(text, str) else text(),
        "toolCalls": [call for message in added for call in getattr(message, "tool_calls", [])],
    }
`},{title:"Pydantic AI",language:"python",library:/^pydantic_ai(\.|$)/,creates:/^Agent[[(]/,adapter:({imported,name})=>`from pydantic_ai.messages import ToolCallPart

${imported}

histories: dict[str, list] = {}


async def reply(request: dict) -> dict:
    # If its tools need dependencies, pass deps=\u2026 too.
    result = await ${name}.run(request["input"], message_history=histories.get(request["sessionId"]))
    histories[request["sessionId"]] = result.all_messages()
    parts = [part for message in result.new_messages() for part in message.parts]
    calls = [{"name": part.tool_name, "arguments": part.args} for part in parts if isinstance(part, ToolCallPart)]
    return {"answer": result.output, "toolCalls": calls}
`}];const FUNCTION_OF_TEXT={title:"a function that takes text",language:"python",adapter:({imported,name})=>`${imported.replace(/ import reply$/," import reply as answer")}


def reply(request: dict):
    # If it takes the whole conversation, that is in request["messages"].
    return ${name==="reply"?"answer":name}(request["input"])
`};const MODEL_LIBRARY=/^(openai|anthropic|@anthropic-ai\/[\w-]+|claude_agent_sdk|ai|@ai-sdk\/.+|@?langchain.*|langgraph.*|deepagents|@openai\/agents|agents|pydantic_ai.*|@mastra\/core.*|@?google[./](genai|generative-?ai|adk).*|litellm|crewai|autogen.*|llama_?index.*|smolagents|agno.*|strands|dspy|ollama|mistralai|cohere|groq(-sdk)?)$/;
var common_text=__webpack_require__(62450);;const SYNTAX={node:{imports:/(?:\bfrom|\bimport\(?|\brequire\()\s*['"]([^'"]+)['"]/g,definitions:/^(export\s+)?(?:(?:const|let)\s+([\w$]+)(?:\s*:[^=\n]+)?\s*=|(default))\s*(?=([\s\S]{1,2000}))/gm,
answers:/^export default (async )?(function\b|\(|\w+ =>)/m},python:{imports:/^\s*(?:from|import)\s+(\w[\w.]*)/gm,definitions:/^()(\w+)(?:\s*:[^=\n]+)?\s*=()\s*(?=([\s\S]{1,2000}))/gm,answers:/^(async )?def reply\(request\b/m}};
const ENTRY_POINT=/triage|root|main|orchestrat|supervisor|router|coordinator|manager/i;const SUPPORTING=/guardrail|judge|grader|^_/i;function rank(name){return Number(SUPPORTING.test(name))-Number(ENTRY_POINT.
test(name))}function exportedAs(name,source){const lists=Array.from(source.matchAll(/^export\s*\{([^}]*)\}/gm),([,names=""])=>names.split(","));if(lists.flat().some(listed=>listed.trim()===name))return name;
return/^export default ([\w$]+);?\s*$/m.exec(source)?.[1]===name?"default":void 0}function readCode(source,language){const syntax=SYNTAX[language];const imported=Array.from(source.matchAll(syntax.imports),
([,name=""])=>name);const frameworks=FRAMEWORKS.filter(one=>one.language===language&&imported.some(name=>one.library.test(name)));const definitions=frameworks.length>0?[...source.matchAll(syntax.definitions)]:
[];const agents=definitions.flatMap(([,isExported,variable="default",,value=""])=>{const framework=frameworks.find(({creates})=>creates.test(value));const name=language==="python"||isExported?variable:
exportedAs(variable,source);return framework&&name?[{name,framework}]:[]});return{library:imported.find(name=>MODEL_LIBRARY.test(name)),agents:agents.reverse().sort((a,b)=>rank(a.name)-rank(b.name)),textFiles:Array.
from(source.matchAll(/['"`/]([\w.-]+\.(?:md|txt|prompt))['"`]/g),([,name=""])=>name),answersRequests:syntax.answers.test(source)}}function isSupporting(name){return SUPPORTING.test(name)}function takesText(source,name){
const[,parameter="",type]=new RegExp(`^(?:async )?def ${(0,common_text.zV)(name)}\\(\\s*(\\w+)\\s*(?::\\s*(\\w+))?`,"m").exec(source)??[];return type?type==="str":/question|query|text|prompt|message$|input/.
test(parameter)};const PROMPT_FILE=/(^|\/)((system[-_.]?)?prompt|system|[^/]+[-_.]prompt|prompts\/[^/]+)\.(md|txt)$|\.prompt$/i;const NEVER_A_PROMPT=/(^|\/)(readme|change(log|s)|history|licen[cs]e|notice|contributing|security|code_of_conduct|todo|requirements|constraints)\b[^/]*$/i;
const ELSEWHERE=/(^|\/)(\.[^/]+|node_modules|vendor|dist|docs?|tests?|__tests__|evals)\/|\.(test|spec)\.\w+$|(^|\/)(test_[^/]+|conftest)\.py$/;function languageOfCode(file){if(file.endsWith(".py"))return"\
python";return(0,scripts.K)(file)?"node":void 0}function kindOf(language){return language==="node"?"module":"python"}function declaredGraphs(file,text){const graphs=(0,json.fK)((0,json.qF)(text),"grap\
hs");return Object.values((0,collections.u4)(graphs)?graphs:{}).flatMap(graph=>{const[path="",name="default"]=String((0,json.fK)(graph,"path")??graph).split(":");const language=languageOfCode(path);const framework=FRAMEWORKS.
find(one=>one.title==="LangGraph"&&one.language===language);return language?[{kind:kindOf(language),target:(0,paths.SH)(file,path),name,framework}]:[]})}function sourcesInCode(file,text,language){const{
agents,answersRequests}=readCode(text,language);const kind=kindOf(language);return[...answersRequests?[{kind,target:file}]:[],...agents.map(one=>({kind,target:file,...one}))]}function findAgents(all,read,pythonCommand2){
const depth=file=>(0,paths.tD)(file).length;const files2=all.filter(file=>!ELSEWHERE.test(file)).sort((a,b)=>depth(a)-depth(b));const texts=(0,collections.$z)(files2.filter(file=>/\.(md|txt|prompt)$/i.
test(file)&&!NEVER_A_PROMPT.test(file)),file=>external_node_path_.posix.basename(file));const[ready,adapted,loaded]=[[],[],[]];const modelUsers=[];for(const file of files2){const language=languageOfCode(
file);if(!language)continue;const text=read(file);const{library,agents,textFiles,answersRequests}=readCode(text,language);const kind=kindOf(language);if(answersRequests&&(language==="python"||/(^|\/)agent\.[cm]?[jt]s$/.
test(file)))ready.push({kind,target:file});else if(external_node_path_.posix.basename(file)==="agent.py"&&text.includes("sys.stdin"))ready.push({kind:"command",target:pythonCommand2((0,paths.yS)(file)),
folder:(0,paths.yS)(file)});else adapted.push(...agents.filter(({name})=>!isSupporting(name)).map(one=>({kind,target:file,...one})));if(!library)continue;modelUsers.push({file,library});for(const name of textFiles){
const nearest=(0,paths.tD)((0,paths.yS)(file)).map(above=>texts.get(name)?.find(one=>(0,paths.tD)(one).includes(above))).find(Boolean);if(nearest)loaded.push({kind:"prompt",target:nearest,loadedBy:file})}}
const declared=files2.filter(file=>external_node_path_.posix.basename(file)==="langgraph.json").flatMap(file=>declaredGraphs(file,read(file))).filter(({target})=>all.includes(target));const named=[...texts.
values()].flat().filter(file=>PROMPT_FILE.test(file));const found=[...ready,...declared,...adapted,...loaded,...named.map(target=>({kind:"prompt",target}))];const distinct=(0,collections.$z)(found,({target,
folder,name})=>[target,folder,name].join());return{candidates:[...distinct.values()].flatMap(same=>same.slice(0,1)),modelUsers}}function describeSource({target,folder,name,framework,loadedBy}){const remark=framework?.
title??(loadedBy?`a prompt that ${loadedBy} loads`:folder&&`in ${folder}`);return`${target}${name?`:${name}`:""}${remark?` (${remark})`:""}`};const LONGEST_CODE=512*1024;function pythonCommand(managers){
const runner=managers.find(({name})=>name==="uv"||name==="poetry");const plain=process.platform==="win32"?"python":"python3";return`${runner?`${runner.name} run python`:plain} agent.py`}async function defaultBranchOf({
repository}){const target=ref=>(0,git.bR)(repository.git(["symbolic-ref","--quiet","--short",ref]));const onOrigin=await target("refs/remotes/origin/HEAD");if(onOrigin)return onOrigin.replace(/^origin\//,
"");for(const usual of["main","master"])if(await repository.commitOf(`refs/heads/${usual}`))return usual;return await target("HEAD")??"main"}async function settingsIn({root,directory},files2){const present=(0,
layout.CS)(directory).filter(file=>files2.includes(file));const written=await Promise.all(present.map(file=>yaml_file._.read(new reader.mP(root),file)));const judge=Object.assign({},...written.map(yaml=>(0,
json.fK)(yaml?.value,"judge")));return{hasSettings:present.length>0,judge:judge.model===void 0?void 0:judge}}async function surveyRepository(location){const{root,repository}=location;const tree=await repository.
workingTree();const files2=tree.visible;const{project,agentFiles:agentFiles2}=await(0,load.g)({root,directory:"",files:files2,notCheckedOut:tree.notCheckedOut,rootName:repository.name});const read=file=>new TextDecoder().
decode((0,external_node_fs_.readFileSync)((0,external_node_path_.join)(root,file)));const managersFor=folder=>(0,package_managers.M)(folder,tree.has);const passedOver=new Set([...tree.symlinks,...tree.
notCheckedOut,...project.agents.flatMap(agent=>agent.files)]);const findings=findAgents(files2.filter(file=>(0,paths.UO)(location.directory,file)&&!passedOver.has(file)),file=>{const stats=(0,external_node_fs_.
statSync)((0,external_node_path_.join)(root,file));return stats.isFile()&&stats.size<=LONGEST_CODE?read(file):""},folder=>pythonCommand(managersFor(folder)));const envFiles=["",".example"].map(suffix=>new env_files.
DY(file=>(0,external_node_path_.join)(root,file+suffix)));const keysAbove=folder=>Object.keys(Object.assign({},...envFiles.flatMap(one=>one.above(folder)))).filter(name=>name.endsWith("_API_KEY"));const workflow=files2.
find(file=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(file)&&/^[\s-]*uses:.*\/greenroom\b/im.test(read(file)));const found={files:files2,agents:project.agents,agentFiles:agentFiles2,workflow,read,keysAbove,
packageManagersFor:managersFor};return{...location,...findings,...found,...await settingsIn(location,files2),defaultBranch:await defaultBranchOf(location)}};const SCHEMA_KINDS=["project","agent","suit\
e"];const SCHEMA_FOLDER=".github/greenroom";function schemaFiles(){const names=SCHEMA_KINDS.map(kind=>`${kind}.schema.json`);return Object.fromEntries(names.map(name=>[`${SCHEMA_FOLDER}/${name}`,(0,external_node_fs_.
readFileSync)((0,bundle.p)("..","schemas",name),"utf8")]))}function pathBetween(folder,file){return external_node_path_.posix.relative(`/${folder}`,`/${file}`)}function yamlFile(file,kind,parts){const schema=pathBetween(
(0,paths.yS)(file),`${SCHEMA_FOLDER}/${kind}.schema.json`);const blocks=parts.flatMap(part=>{if(!part)return[];return typeof part==="string"?part:(0,dist.As)(part,{lineWidth:0})});return{[file]:`# yam\
l-language-server: $schema=${schema}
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
  # ready: /version`;function bodyOf({source,folder,model},survey){const{kind,target,name,framework}=source;if(kind==="http")return{keys:{http:{url:target}},starter:{}};if(kind==="command"&&target)return{
keys:{command:target},starter:{}};const adapter=framework&&target&&name?adapterFor(framework,target,name,folder,survey):void 0;const made=adapter??STARTERS[kind];const file=adapter||!target?external_node_path_.
posix.join(folder,made.name):target;const written=pathBetween(folder,file);const keys={prompt:{prompt:{file:written,model}},module:{module:written},python:{python:name&&!adapter?`${written}:${name}`:written},
command:{command:pythonCommand(survey.packageManagersFor(folder))}}[kind];return{keys,starter:(0,external_node_fs_.existsSync)((0,external_node_path_.join)(survey.root,file))?{}:{[file]:made.text},env:adapter?.
env}}function agentFiles(choices,survey){const{source,name,folder,judge}=choices;const{kind,target=""}=source;const{keys,starter,env:needed}=bodyOf(choices,survey);const otherKeys=kind==="prompt"||kind===
"http"?[]:survey.keysAbove(folder).filter(key=>!(0,environment.Os)(key));const env={...needed,...Object.fromEntries(otherKeys.map(key=>[key,`\${${key}:-}`]))};const isNew=Object.keys(starter).length>0;
const read=written=>survey.read(external_node_path_.posix.join(folder,written));const params=isNew?[]:(0,kinds.U)(kind).requiredParams?.(keys,read)??[];const isJudged=Boolean(judge??survey.judge);const judgeKeys=judge!==
void 0&&{judge:{model:judge}};return{...!survey.hasSettings&&yamlFile(external_node_path_.posix.join(survey.directory,"greenroom.yaml"),"project",["# Defaults for every agent. An agent, a suite or a c\
ase can set its own.",judgeKeys,{thresholds:{default:{min:4}}}]),...yamlFile(external_node_path_.posix.join(folder,"greenroom.agent.yaml"),"agent",[`${(0,dist.As)({name,...keys},{lineWidth:0})}${kind===
"http"&&!(0,http.U)(target)?READY_ADVICE:""}`,Object.keys(env).length>0&&{env},survey.hasSettings&&judgeKeys,!isJudged&&'# Without a judge, answers are scored by their word overlap with "expected".\ndi\
mensions: [similarity]',kind!=="prompt"&&WATCH_ADVICE]),...starter,...yamlFile(external_node_path_.posix.join((0,layout.y0)(folder),"basics.yaml"),"suite",[params.length>0&&`# The prompt uses these. G\
ive them real values.
${(0,dist.As)({params:Object.fromEntries(params.map(param=>[param,"example"]))})}`,kind==="prompt"&&isNew&&isJudged?SUITE_FOR_STARTER_PROMPT:suiteForAnyAgent(isJudged),NEXT_CASE])}}var changes_manifests=__webpack_require__(
61371);var case_ids=__webpack_require__(37546);;const SUGGESTED_MODEL="gpt-6-luna";const SAYS_NOTHING=/^(|\.|src|lib|app|main|index|graph|agents?|prompts?|skill|instructions?|system|system[-_.]?prompt)$/i;
function fileOf({kind,target}){return kind==="prompt"||kind==="module"||kind==="python"?target:void 0}function isSameAgent({files:files2,folder},source,survey){const file=fileOf(source);if(file===void 0)
return true;if(!source.framework||!source.name)return files2.includes(file);const{imported}=adapterFor(source.framework,file,source.name,folder,survey);return files2.some(one=>survey.read(one).includes(
imported))}function suggestName(source,survey){const{repository,agents}=survey;if(!source.target)return"assistant";const{name,dir}=external_node_path_.posix.parse(fileOf(source)??`${source.folder??""}\
/agent`);const variable=source.framework&&source.name?.replace(/_?agent$|^default$/i,"");const words=[variable??"",name.replace(/[-_.]prompt$/i,""),...dir.split("/").reverse()];const isFree=word=>agents.
every(one=>one.name!==(0,case_ids.t)(word)||isSameAgent(one,source,survey));return(0,case_ids.t)(words.find(word=>!SAYS_NOTHING.test(word)&&isFree(word))??repository.name)}function packageOf(file,{files:files2,
directory}){const manifests=new Set(files2.filter(one=>(0,changes_manifests.eX)(one)===languageOfCode(file)).map(paths.yS));return(0,paths.tD)((0,paths.yS)(file)).find(folder=>manifests.has(folder)||folder===
directory)??""}function suggestFolder(source,name,survey){const file=fileOf(source);if(file===void 0)return source.folder??external_node_path_.posix.join(survey.directory,"agents",name);const beside=source.
framework?packageOf(file,survey):(0,paths.yS)(file);const own=external_node_path_.posix.join(source.framework?beside:survey.directory,"agents",name);const isShared=source.kind==="prompt"&&external_node_path_.
posix.basename(beside)!==name;const agentThere=survey.agents.find(({folder})=>folder===beside);const isTaken=agentThere?agentThere.name!==name:survey.files.some(one=>(0,layout.Re)(beside,one));return isShared||
isTaken?own:beside}var promises_=__webpack_require__(26848);var errors=__webpack_require__(71922);;const takeSuggestion=async(_,suggestion,read)=>read(suggestion);async function onTerminal(interview){
const terminal=(0,promises_.createInterface)({input:process.stdin,output:process.stdout});const stopped=new Promise((_,reject)=>{terminal.on("close",()=>reject(new errors.eb("\nStopped. Nothing was wri\
tten.")))});const ask=async(question,suggestion,read)=>{const answer=await terminal.question(`${question}${suggestion&&` [${suggestion}]`}: `);try{return read(answer.trim()||suggestion)}catch(error){if(!(error instanceof
errors.eb))throw error;return ask(`${error.message}
${question.split("\n").at(-1)}`,suggestion,read)}};try{return await Promise.race([stopped,interview(ask)])}finally{terminal.close()}};const WORKFLOW_FILE=".github/workflows/greenroom.yml";const UNKNOWN_ACTION="\
OWNER/greenroom@v1";const USUAL_VERSIONS={node:24,python:"3.13"};const OBTAIN={pnpm:"corepack enable",yarn:"corepack enable",bun:"npm install --global bun",uv:"pipx install uv",poetry:"pipx install po\
etry"};function workflowText({action,defaultBranch,installs,secrets}){const document=(0,dist.Tp)((0,external_node_fs_.readFileSync)((0,bundle.p)("..","examples","workflows","basic.yml"),"utf8"));document.
setIn(["on","push","branches",0],defaultBranch);const steps=document.getIn(["jobs","evaluate","steps"]);const added=installs.flatMap(({name,language,install,folder,build,versionFile})=>{const commands=[
OBTAIN[name],install,build];const version=versionFile?{[`${language}-version-file`]:versionFile}:{[`${language}-version`]:USUAL_VERSIONS[language]};return[{uses:`actions/setup-${language}@v6`,with:version},
{run:commands.filter(Boolean).join(" && "),"working-directory":folder||void 0}]});steps.items.splice(-1,0,...added.map(step=>document.createNode(step)));const last=steps.items.length-1;steps.setIn([last,
"uses"],action);steps.setIn([last,"env"],Object.fromEntries(secrets.map(name=>[name,`\${{ secrets.${name} }}`])));return document.toString({lineWidth:0,flowCollectionPadding:false})};const NO_JUDGE="n\
one";const MOST_OFFERED=9;const KIND_QUESTIONS={prompt:{offer:"A system prompt and a model",question:"Its file (empty for a starter)"},module:{offer:"A JavaScript or TypeScript function",question:"Its\
 file (empty for a starter)"},python:{offer:"A Python function",question:"Its file (empty for a starter)"},command:{offer:"A command, in any language",question:"The command (empty for a starter in Pyt\
hon)"},http:{offer:"An HTTP service",question:"Its URL"}};function matching(pattern,advice){return answer=>{if(!pattern.test(answer))throw new errors.eb(advice);return answer}}const readName=matching(
/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u,"An agent's name is made of letters, digits and dashes. Give another.");const readModel=matching(/^\S+$/,`Give the name of a model, such as ${SUGGESTED_MODEL}.`);const readAction=matching(
/^([\w.-]+\/[\w./-]+@\S+|\.\/.*)$/,"Give the Action as owner/repository@version.");const readUrl=matching(/^https?:\/\/[^\s/@]+(\/\S*)?$/,'Give a URL that begins with http:// or https://, without a pa\
ssword: "headers" can read one from the environment.');function pathIn({root},typed){const path=(0,paths.Iw)(root,(0,external_node_path_.resolve)((0,external_node_fs_.realpathSync)("."),typed));if(path===
void 0)throw new errors.eb(`${typed} is outside the repository. Give a path inside it.`);return path}function readSource(kind,typed,survey){if(kind==="http")return{kind,target:readUrl(typed)};if(typed===
"")return{kind};if(kind==="command")return{kind,target:typed,folder:pathIn(survey,".")};const[,path=typed,name]=kind!=="prompt"&&/^(.+\.\w+):([\w$]+)$/.exec(typed)||[];const target=pathIn(survey,path);
if(!(0,external_node_fs_.statSync)(path,{throwIfNoEntry:false})?.isFile())throw new errors.eb(`There is no file ${path}. Check the path, or give "" to have a starter written.`);const language=kind==="\
prompt"?void 0:languageOfCode(target);const inFile=language?sourcesInCode(target,survey.read(target),language):[];const known=[...survey.candidates.filter(one=>one.target===target&&one.kind===kind),...inFile];
const found=known.find(one=>name===void 0||one.name===name);if(!found&&name&&kind==="module")throw new errors.eb(`${path} exports no agent "${name}" of a known framework. Call it from a module's defau\
lt export.`);const called=name??"reply";if(!found&&kind==="python"&&takesText(survey.read(target),called))return{kind,target,name:called,framework:FUNCTION_OF_TEXT};return found??{kind,target,name}}function sourceGiven({
prompt,module,python,command,url},survey){const typed=Object.entries({prompt,module,python,command,http:url}).filter(([,value2])=>value2!==void 0);if(typed.length>1)throw new errors.eb("An agent is of\
 one kind. Give one of --prompt, --module, --python, --command and --url.");const[[kind,value=""]=[]]=typed;return kind===void 0?void 0:readSource(kind,value,survey)}function cannotTell({modelUsers}){
const users=(0,common_text.XT)(modelUsers.map(({file,library})=>`${file} (${library})`));return`No agent was found that Greenroom knows how to call, though this code talks to a model: ${users}.`}async function askForSource(survey,ask){
const offers=[...survey.candidates.slice(0,MOST_OFFERED).map(source=>[describeSource(source),source]),...Object.entries(KIND_QUESTIONS).map(([kind,{offer}])=>[offer,{kind}])];const isUnknown=survey.candidates.
length===0&&survey.modelUsers.length>0;if(isUnknown&&ask===takeSuggestion){const flag=survey.modelUsers[0]?.file.endsWith(".py")?"--python":"--module";const advice=`Run: greenroom init ${flag} "", and\
 call your agent from the function that it writes.`;throw new errors.eb(`${cannotTell(survey)} Nothing was written. ${advice}`)}const menu=offers.map(([label],index)=>`  ${index+1}  ${label}
`).join("");const question=`${isUnknown?`${cannotTell(survey)}
`:""}What should Greenroom evaluate?
${menu}Number`;const chosen=await ask(question,isUnknown?"":"1",answer=>{const[,source]=offers[Number(answer)-1]??[];if(!source)throw new errors.eb(`Give a number from 1 to ${offers.length}.`);return source});
if(chosen.target)return chosen;return ask(KIND_QUESTIONS[chosen.kind].question,"",answer=>readSource(chosen.kind,answer,survey))}function withFileAsSource(given){const{folder:path,...rest}=given;if(path===
void 0||!(0,external_node_fs_.statSync)(path.replace(/:[\w$]+$/,""),{throwIfNoEntry:false})?.isFile())return given;const language=languageOfCode(path.replace(/:[\w$]+$/,""));return{...rest,[language===
"node"?"module":language??"prompt"]:path}}function findingsIn({folder},survey){const place=folder===void 0?"":pathIn(survey,folder);return{...survey,candidates:survey.candidates.filter(one=>(0,paths.UO)(
place,one.folder??one.target)),modelUsers:survey.modelUsers.filter(({file})=>(0,paths.UO)(place,file))}}function unlessGiven(ask,given){return given===void 0?ask:async(_question,_suggestion,read)=>read(
given)}async function chooseAgent(given,survey,ask){const place=given.folder===void 0?void 0:pathIn(survey,given.folder);const source=sourceGiven(given,survey)??await askForSource(findingsIn(given,survey),
ask);const name=await unlessGiven(ask,given.name)("Its name",suggestName(place===void 0?source:{target:place,folder:place},survey),readName);const askModel=unlessGiven(source.kind==="prompt"?ask:takeSuggestion,
given.model);const model=await askModel("Its model",SUGGESTED_MODEL,readModel);const askJudge=unlessGiven(survey.judge?takeSuggestion:ask,given.judge===false?NO_JUDGE:given.judge);const judge=await askJudge(
`The model that judges its answers, or "${NO_JUDGE}"`,survey.judge?NO_JUDGE:model,readModel);const folder=place??suggestFolder(source,name,survey);return{source,name,folder,model,judge:judge===NO_JUDGE?
void 0:judge}}function chooseAction(given,survey,ask){const question="Where Greenroom's Action is on GitHub";return unlessGiven(survey.workflow?takeSuggestion:ask,given.action)(question,UNKNOWN_ACTION,
readAction)}var agents_body=__webpack_require__(45344);;const USUAL_KEY="OPENAI_API_KEY";const BUILD_MEMBERS={npm:"npm run build --workspaces --if-present",pnpm:"pnpm --recursive run build"};async function newAgentFiles(choices,survey){
const{name,folder}=choices;const namesake=survey.agents.find(agent=>agent.name===name);if(namesake?.folder===folder&&isSameAgent(namesake,choices.source,survey))return{};if(namesake)throw new errors.eb(
`The agent in ${namesake.file} is named "${name}" too. Give another --name.`);const elsewhere='Name another folder, as in "greenroom init agents/NAME".';if(!(0,paths.UO)(survey.directory,folder))throw new errors.
eb(`${folder||"The repository's root"} is outside the project's folder. ${elsewhere}`);const occupant=survey.agentFiles.find(file=>(0,paths.yS)(file)===folder);if(occupant)throw new errors.eb(`${occupant}\
 is another agent. ${elsewhere}`);const foreign=survey.files.find(file=>(0,layout.Re)(folder,file));if(foreign)throw new errors.eb(`${foreign} would be read as a suite of the new agent. ${elsewhere}`);
const files2=agentFiles(choices,survey);const ignored=await(0,git.bR)(survey.repository.git(["check-ignore","--",...Object.keys(files2)]));if(ignored)throw new errors.eb(`Git ignores ${ignored.split("\
\n")[0]}, so it would never be found. Change .gitignore, or the folder.`);return files2}function writeMissing(root,files2){return Object.entries(files2).flatMap(([file,text])=>{const path=(0,external_node_path_.
join)(root,file);try{if((0,external_node_fs_.lstatSync)(path,{throwIfNoEntry:false}))return[];(0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(path),{recursive:true});(0,external_node_fs_.
writeFileSync)(path,text,{flag:"wx"});return[file]}catch(error){throw new errors.eb(`${file} cannot be written (${(0,errors.bD)(error)}). Put that right, and run this again.`)}})}function secretsOf(agents){
const judges=agents.flatMap(({suites})=>suites.flatMap(({cases})=>cases.flatMap(({settings})=>settings.judge??[])));const models=agents.flatMap(({body})=>(0,agents_body.Rd)(body).map(({spec})=>(0,json.
fK)(spec,"prompt")));return[...new Set([...models,...judges].map(model=>String((0,json.fK)(model,"apiKeyEnv")??USUAL_KEY)))]}function optionalSecretsOf(agents,survey){const files2=agents.flatMap(({body})=>(0,
agents_body.ry)(body,"process").map(({file})=>file));const needed=secretsOf(agents);return[...new Set(files2.flatMap(file=>survey.keysAbove((0,paths.yS)(file))))].filter(key=>!needed.includes(key))}function buildOf({
name,language,folder},survey){const{files:files2,read}=survey;const file=external_node_path_.posix.join(folder,"package.json");if(language!=="node"||!files2.includes(file))return void 0;if(!(0,json.fK)(
(0,json.qF)(read(file)),"workspaces")&&!files2.includes(external_node_path_.posix.join(folder,"pnpm-workspace.yaml")))return void 0;if((0,package_managers.y)(survey,folder,"build"))return`${name} run \
build`;const members=files2.filter(one=>(0,paths.UO)(folder,one)&&external_node_path_.posix.basename(one)==="package.json");return members.some(one=>(0,package_managers.y)(survey,(0,paths.yS)(one),"bu\
ild"))?BUILD_MEMBERS[name]:void 0}function versionFileOf({language,folder},{files:files2}){const names=language==="node"?[".nvmrc",".node-version"]:[".python-version"];const places=(0,paths.tD)(folder).
flatMap(above=>names.map(name=>external_node_path_.posix.join(above,name)));return places.find(file=>files2.includes(file))}function packageManagersOf(agents,survey){const needed=agents.flatMap(({body})=>(0,
agents_body.ry)(body,"process").flatMap(({kind,file})=>survey.packageManagersFor((0,paths.yS)(file)).filter(({language})=>kind==="command"||language===(kind==="python"?"python":"node"))));return[...new Map(
needed.map(one=>[external_node_path_.posix.join(one.folder,one.marker),one])).values()]}function workflowFiles(agents,action,survey){if(survey.workflow)return{};const installs=packageManagersOf(agents,
survey).map(manager=>({...manager,build:buildOf(manager,survey),versionFile:versionFileOf(manager,survey)}));const{defaultBranch}=survey;return{[WORKFLOW_FILE]:workflowText({action,defaultBranch,installs,
secrets:[...secretsOf(agents),...optionalSecretsOf(agents,survey)]})}}function serviceSteps({body}){return(0,agents_body.ry)(body,"service").flatMap(({spec,file})=>{const{url,ready}=spec.http;if((0,http.
U)(url))return[`Have the workflow start the service at ${url} before Greenroom's step.`];return ready===void 0?[`Set "ready" in ${file}, so that an old deployment cannot pass for a change.`]:[]})}function installSteps(added,survey){
const{workflow}=survey;const lacking=workflow?packageManagersOf(added,survey).filter(({install})=>!survey.read(workflow).includes(install)):[];return lacking.map(({install,folder})=>`Have ${workflow} \
install the dependencies: ${install}${folder&&`, in ${folder}`}`)}function nextSteps(agents,written,action,survey){const secrets=secretsOf(agents);const optional=optionalSecretsOf(agents,survey);const suite=agents.
flatMap(({suites})=>suites).find(({file})=>written.includes(file));const hasWorkflow=written.includes(WORKFLOW_FILE);return[suite&&`Add your own cases to ${suite.file}.`,`Try it here, with ${secrets.join(
" and ")} set or in .env: greenroom run`,hasWorkflow&&action===UNKNOWN_ACTION&&`In ${WORKFLOW_FILE}, replace OWNER with the account that holds your copy of Greenroom.`,!hasWorkflow&&!survey.workflow&&
`${WORKFLOW_FILE} exists, and was left alone. Add a step to it: uses: ${action}`,...installSteps(agents.filter(({file})=>written.includes(file)),survey),...agents.flatMap(serviceSteps),...secrets.map(
name=>`Add the secret ${name}: on GitHub, Settings \u2192 Secrets and variables \u2192 Actions.`),optional.length>0&&`Do the same for those of ${optional.join(", ")} that the agent uses.`,`Commit, ope\
n a pull request, and require the status "greenroom" on ${survey.defaultBranch}: Settings \u2192 Rules.`].filter(step=>typeof step==="string")}var files=__webpack_require__(38994);var workspace=__webpack_require__(
26246);var cli_arguments=__webpack_require__(11506);var console=__webpack_require__(81783);;async function refreshSchemas(root){for(const[file,text]of Object.entries(schemaFiles())){await(0,files.v)((0,
external_node_path_.join)(root,file),text);(0,console.cv)(`Wrote ${file}`)}}function explainChoice({source,model},[first,...others]){if(!first)return'No agent was found, so this is a starter prompt. T\
o test your own, see "greenroom init --help".';const lines=[`Found ${describeSource(first)}.`,source.kind==="prompt"&&`Greenroom sends it to ${model} itself, and runs none of your code.`,others.length>
0&&`Also found: ${(0,common_text.XT)(others.map(describeSource),5)}. Add one with: greenroom init FILE:NAME`];return lines.filter(Boolean).join("\n")}async function init(folder,flags){const location=await(0,
workspace.m0)((0,cli_arguments.ms)(flags));if(flags.schemas)return refreshSchemas(location.root);const survey=await surveyRepository(location);const given=withFileAsSource({...flags,folder});const isInteractive=process.
stdin.isTTY&&process.stdout.isTTY&&!flags.yes;const namesSource=[given.prompt,given.module,given.python,given.command,given.url].some(one=>one!==void 0);const namesAgent=namesSource||folder!==void 0||
flags.name!==void 0;const addsAgent=isInteractive||namesAgent||survey.agentFiles.length===0;const interview=async ask=>({choices:addsAgent?await chooseAgent(given,survey,ask):void 0,action:await chooseAction(
given,survey,ask)});const{choices,action}=await(isInteractive?onTerminal(interview):interview(takeSuggestion));const written=writeMissing(survey.root,{...choices&&await newAgentFiles(choices,survey),...schemaFiles()});
if(isInteractive)(0,console.cv)("");else if(choices&&!namesSource)(0,console.cv)(explainChoice(choices,findingsIn(given,survey).candidates));for(const file of written)(0,console.cv)(`Wrote ${file}`);const{
agents}=(await(0,workspace.OH)((0,cli_arguments.ms)(flags),{...location,directory:""})).project;for(const file of writeMissing(survey.root,workflowFiles(agents,action,survey))){written.push(file);(0,console.
cv)(`Wrote ${file}`)}if(written.length===0)(0,console.cv)("Everything is there already. To add an agent, name it: greenroom init agents/NAME");const steps=nextSteps(agents,written,action,survey).map((step,index)=>`\
  ${index+1}. ${step}`);(0,console.cv)(`
Next:
${steps.join("\n")}`)}const initCommand=program=>program.command("init").description("find an agent, and write its file, a first suite and the workflow; overwrites nothing").argument("[folder]","the a\
gent's folder (default: beside its code, or agents/NAME), or the file that holds it").option("--prompt <file>",'the agent is this system prompt ("" writes a starter)').option("--module <file>",'the ag\
ent is in this JavaScript or TypeScript file ("" writes a starter)').option("--python <file>",'the agent is in this Python file, or is FILE:NAME ("" writes a starter)').option("--command <command>",'t\
he agent is this command, run in its folder ("" writes a starter in Python)').option("--url <url>","the agent is this HTTP endpoint").option("--name <name>","the agent's name (default: after its file \
or folder)").option("--model <name>",`a prompt agent's model (default: ${SUGGESTED_MODEL})`).option("--judge <name>","the judge's model (default: the project's, else --model)").option("--no-judge","ad\
d no judge: score by assertions and word overlap").option("--action <owner/repo@version>",`where the workflow finds Greenroom (default: ${UNKNOWN_ACTION})`).option("-y, --yes","ask nothing, as when th\
ere is no terminal").option("--schemas","only replace the editors' schemas in .github/greenroom/ with this version's").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("green\
room init",`greenroom init --prompt prompts/support.md --model ${SUGGESTED_MODEL} --yes`,'greenroom init services/bot --command "python bot.py"')).action(init)}),38994:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{v:()=>writeAtomically});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(51455);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(
node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);var node_path__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_2__);
const CHUNK_LENGTH=32*1024;function*inChunks(pieces){let chunk="";for(const piece of pieces){chunk+=piece;if(chunk.length<CHUNK_LENGTH)continue;yield chunk;chunk=""}yield chunk}async function writeAtomically(path,content){
const target=await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.realpath)(path).catch(()=>path);const temporary=`${target}.${(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.randomBytes)(4).toString("he\
x")}.tmp`;await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.mkdir)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.dirname)(target),{recursive:true});try{await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.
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
