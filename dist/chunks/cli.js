export const id=653;export const ids=[653];export const modules={45779:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{f:()=>adapterFor});
var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_0__);var _common_paths_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
29353);const REQUEST_TYPE=": { messages: { role: 'user' | 'assistant'; content: string }[]; sessionId: string }";function relative(from,to){return node_path__WEBPACK_IMPORTED_MODULE_0__.posix.relative(
`/${from}`,`/${to}`)}function inPython(target,name,folder,survey){const isPackage=one=>one!==folder&&/^\w+$/.test(node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(one))&&survey.files.includes(node_path__WEBPACK_IMPORTED_MODULE_0__.
posix.join(one,"__init__.py"));const outside=(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.tD)((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(target)).find(one=>!isPackage(one))??"";const isBelow=outside===
(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(target)&&/^(?!src\/)[\w/]+\.py$/.test(relative(folder,target));const top=isBelow?folder:outside;const module=relative(top,target).replace(/(\/__init__)?\.py$/,
"").replaceAll("/",".");return{name:"greenroom_agent.py",imported:`from ${module} import ${name}`,env:top===folder?{}:{PYTHONPATH:relative(folder,top)}}}function adapterFor(framework,target,exported,folder,survey){
const source=survey.read(target);if(framework.language==="python"){const{name:name2,imported:imported2,env}=inPython(target,exported,folder,survey);return{name:name2,imported:imported2,text:framework.
adapter({imported:imported2,name:exported,source,typed:""}),env:{...framework.env,...env}}}const isTypeScript=/\.[cm]?tsx?$/.test(target);const path=relative(folder,target).replace(/^(?!\.\.\/)/,"./").
replace(/\.([cm]?)tsx?$/,".$1js");const name=exported==="default"?"agent":exported;const imported=`import ${exported==="default"?name:`{ ${name} }`} from ${JSON.stringify(path).replaceAll("'","\\'").replace(
/^"|"$/g,"'")};`;return{name:isTypeScript?"greenroom.agent.ts":"greenroom.agent.mjs",imported,text:framework.adapter({imported,name,source,typed:isTypeScript?REQUEST_TYPE:""}),env:{...framework.env}}}}),
65580:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{B6:()=>describeSource,L0:()=>sourcesInCode,SW:()=>findAgents,XS:()=>languageOfCode});
var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_0__);var _changes_scripts_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(
92481);var _common_collections_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(4832);var _common_json_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(29927);var _common_paths_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
29353);var _frameworks_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(61243);var _read_code_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(84378);const PROMPT_FILE=/(^|\/)((system[-_.]?)?prompt|system|[^/]+[-_.]prompt|prompts\/[^/]+)\.(md|txt)$|\.prompt$/i;
const NEVER_A_PROMPT=/(^|\/)(readme|change(log|s)|history|licen[cs]e|notice|contributing|security|code_of_conduct|todo|requirements|constraints)\b[^/]*$/i;const ELSEWHERE=/(^|\/)(\.[^/]+|node_modules|vendor|dist|docs?|tests?|__tests__|evals)\/|\.(test|spec)\.\w+$|(^|\/)(test_[^/]+|conftest)\.py$/;
function languageOfCode(file){if(file.endsWith(".py"))return"python";return(0,_changes_scripts_js__WEBPACK_IMPORTED_MODULE_4__.K)(file)?"node":void 0}function kindOf(language){return language==="node"?
"module":"python"}function declaredGraphs(file,text){const graphs=(0,_common_json_js__WEBPACK_IMPORTED_MODULE_5__.fK)((0,_common_json_js__WEBPACK_IMPORTED_MODULE_5__.qF)(text),"graphs");return Object.
values((0,_common_collections_js__WEBPACK_IMPORTED_MODULE_6__.u4)(graphs)?graphs:{}).flatMap(graph=>{const[path="",name="default"]=String((0,_common_json_js__WEBPACK_IMPORTED_MODULE_5__.fK)(graph,"pat\
h")??graph).split(":");const language=languageOfCode(path);const framework=_frameworks_js__WEBPACK_IMPORTED_MODULE_2__.i.find(one=>one.title==="LangGraph"&&one.language===language);return language?[{kind:kindOf(
language),target:(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.SH)(file,path),name,framework}]:[]})}function sourcesInCode(file,text,language){const{agents,answersRequests}=(0,_read_code_js__WEBPACK_IMPORTED_MODULE_3__.
wr)(text,language);const kind=kindOf(language);return[...answersRequests?[{kind,target:file}]:[],...agents.map(one=>({kind,target:file,...one}))]}function findAgents(all,read,pythonCommand){const depth=file=>(0,
_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.tD)(file).length;const files=all.filter(file=>!ELSEWHERE.test(file)).sort((a,b)=>depth(a)-depth(b));const texts=(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_6__.
$z)(files.filter(file=>/\.(md|txt|prompt)$/i.test(file)&&!NEVER_A_PROMPT.test(file)),file=>node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(file));const[ready,adapted,loaded]=[[],[],[]];const modelUsers=[];
for(const file of files){const language=languageOfCode(file);if(!language)continue;const text=read(file);const{library,agents,textFiles,answersRequests}=(0,_read_code_js__WEBPACK_IMPORTED_MODULE_3__.wr)(
text,language);const kind=kindOf(language);if(answersRequests&&(language==="python"||/(^|\/)agent\.[cm]?[jt]s$/.test(file)))ready.push({kind,target:file});else if(node_path__WEBPACK_IMPORTED_MODULE_0__.
posix.basename(file)==="agent.py"&&text.includes("sys.stdin"))ready.push({kind:"command",target:pythonCommand((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(file)),folder:(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.
yS)(file)});else adapted.push(...agents.filter(({name})=>!(0,_read_code_js__WEBPACK_IMPORTED_MODULE_3__.cD)(name)).map(one=>({kind,target:file,...one})));if(!library)continue;modelUsers.push({file,library});
for(const name of textFiles){const nearest=(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.tD)((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.yS)(file)).map(above=>texts.get(name)?.find(one=>(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_1__.
tD)(one).includes(above))).find(Boolean);if(nearest)loaded.push({kind:"prompt",target:nearest,loadedBy:file})}}const declared=files.filter(file=>node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(file)===
"langgraph.json").flatMap(file=>declaredGraphs(file,read(file))).filter(({target})=>all.includes(target));const named=[...texts.values()].flat().filter(file=>PROMPT_FILE.test(file));const found=[...ready,
...declared,...adapted,...loaded,...named.map(target=>({kind:"prompt",target}))];const distinct=(0,_common_collections_js__WEBPACK_IMPORTED_MODULE_6__.$z)(found,({target,folder,name})=>[target,folder,
name].join());return{candidates:[...distinct.values()].flatMap(same=>same.slice(0,1)),modelUsers}}function describeSource({target,folder,name,framework,loadedBy}){const remark=framework?.title??(loadedBy?
`a prompt that ${loadedBy} loads`:folder&&`in ${folder}`);return`${target}${name?`:${name}`:""}${remark?` (${remark})`:""}`}}),86256:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{IS:()=>SUGGESTED_MODEL,MB:()=>isSameAgent,SX:()=>suggestName,xW:()=>suggestFolder});var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_path__WEBPACK_IMPORTED_MODULE_0__);var _changes_manifests_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(61371);var _common_paths_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(29353);
var _config_case_ids_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(83);var _config_layout_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(23978);var _adapter_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(
45779);var _candidates_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(65580);const SUGGESTED_MODEL="gpt-6-luna";const SAYS_NOTHING=/^(|\.|src|lib|app|main|index|graph|agents?|prompts?|skill|instructions?|system|system[-_.]?prompt)$/i;
function fileOf({kind,target}){return kind==="prompt"||kind==="module"||kind==="python"?target:void 0}function isSameAgent({files,folder},source,survey){const file=fileOf(source);if(file===void 0)return true;
if(!source.framework||!source.name)return files.includes(file);const{imported}=(0,_adapter_js__WEBPACK_IMPORTED_MODULE_5__.f)(source.framework,file,source.name,folder,survey);return files.some(one=>survey.
read(one).includes(imported))}function suggestName(source,survey){const{repository,agents}=survey;if(!source.target)return"assistant";const{name,dir}=node_path__WEBPACK_IMPORTED_MODULE_0__.posix.parse(
fileOf(source)??`${source.folder??""}/agent`);const variable=source.framework&&source.name?.replace(/_?agent$|^default$/i,"");const words=[variable??"",name.replace(/[-_.]prompt$/i,""),...dir.split("/").
reverse()];const isFree=word=>agents.every(one=>one.name!==(0,_config_case_ids_js__WEBPACK_IMPORTED_MODULE_3__.t)(word)||isSameAgent(one,source,survey));return(0,_config_case_ids_js__WEBPACK_IMPORTED_MODULE_3__.
t)(words.find(word=>!SAYS_NOTHING.test(word)&&isFree(word))??repository.name)}function packageOf(file,{files,directory}){const manifests=new Set(files.filter(one=>(0,_changes_manifests_js__WEBPACK_IMPORTED_MODULE_1__.
eX)(one)===(0,_candidates_js__WEBPACK_IMPORTED_MODULE_6__.XS)(file)).map(_common_paths_js__WEBPACK_IMPORTED_MODULE_2__.yS));return(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_2__.tD)((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_2__.
yS)(file)).find(folder=>manifests.has(folder)||folder===directory)??""}function suggestFolder(source,name,survey){const file=fileOf(source);if(file===void 0)return source.folder??node_path__WEBPACK_IMPORTED_MODULE_0__.
posix.join(survey.directory,"agents",name);const beside=source.framework?packageOf(file,survey):(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_2__.yS)(file);const own=node_path__WEBPACK_IMPORTED_MODULE_0__.
posix.join(source.framework?beside:survey.directory,"agents",name);const isShared=source.kind==="prompt"&&node_path__WEBPACK_IMPORTED_MODULE_0__.posix.basename(beside)!==name;const agentThere=survey.agents.
find(({folder})=>folder===beside);const isTaken=agentThere?agentThere.name!==name:survey.files.some(one=>(0,_config_layout_js__WEBPACK_IMPORTED_MODULE_4__.Re)(beside,one));return isShared||isTaken?own:
beside}}),61243:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Ak:()=>MODEL_LIBRARY,i:()=>FRAMEWORKS,zi:()=>FUNCTION_OF_TEXT});const NO_TRACES={
OPENAI_AGENTS_DISABLE_TRACING:"1"};const FRAMEWORKS=[{title:"OpenAI Agents SDK",language:"node",library:/^@openai\/agents$/,creates:/^(new Agent|Agent\.create)\b/,env:NO_TRACES,adapter:({imported,name,
typed})=>`import { assistant, run, user } from '@openai/agents';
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
`};const MODEL_LIBRARY=/^(openai|anthropic|@anthropic-ai\/[\w-]+|claude_agent_sdk|ai|@ai-sdk\/.+|@?langchain.*|langgraph.*|deepagents|@openai\/agents|agents|pydantic_ai.*|@mastra\/core.*|@?google[./](genai|generative-?ai|adk).*|litellm|crewai|autogen.*|llama_?index.*|smolagents|agno.*|strands|dspy|ollama|mistralai|cohere|groq(-sdk)?)$/}),
84378:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{cD:()=>isSupporting,gZ:()=>takesText,wr:()=>readCode});var es_toolkit__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
20604);var _frameworks_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(61243);const SYNTAX={node:{imports:/(?:\bfrom|\bimport\(?|\brequire\()\s*['"]([^'"]+)['"]/g,definitions:/^(export\s+)?(?:(?:const|let)\s+([\w$]+)(?:\s*:[^=\n]+)?\s*=|(default))\s*(?=([\s\S]{1,2000}))/gm,
answers:/^export default (async )?(function\b|\(|\w+ =>)/m},python:{imports:/^\s*(?:from|import)\s+(\w[\w.]*)/gm,definitions:/^()(\w+)(?:\s*:[^=\n]+)?\s*=()\s*(?=([\s\S]{1,2000}))/gm,answers:/^(async )?def reply\(request\b/m}};
const ENTRY_POINT=/triage|root|main|orchestrat|supervisor|router|coordinator|manager/i;const SUPPORTING=/guardrail|judge|grader|^_/i;function rank(name){return Number(SUPPORTING.test(name))-Number(ENTRY_POINT.
test(name))}function exportedAs(name,source){const lists=Array.from(source.matchAll(/^export\s*\{([^}]*)\}/gm),([,names=""])=>names.split(","));if(lists.flat().some(listed=>listed.trim()===name))return name;
return/^export default ([\w$]+);?\s*$/m.exec(source)?.[1]===name?"default":void 0}function readCode(source,language){const syntax=SYNTAX[language];const imported=Array.from(source.matchAll(syntax.imports),
([,name=""])=>name);const frameworks=_frameworks_js__WEBPACK_IMPORTED_MODULE_0__.i.filter(one=>one.language===language&&imported.some(name=>one.library.test(name)));const definitions=frameworks.length>
0?[...source.matchAll(syntax.definitions)]:[];const agents=definitions.flatMap(([,isExported,variable="default",,value=""])=>{const framework=frameworks.find(({creates})=>creates.test(value));const name=language===
"python"||isExported?variable:exportedAs(variable,source);return framework&&name?[{name,framework}]:[]});return{library:imported.find(name=>_frameworks_js__WEBPACK_IMPORTED_MODULE_0__.Ak.test(name)),agents:agents.
reverse().sort((a,b)=>rank(a.name)-rank(b.name)),textFiles:Array.from(source.matchAll(/['"`/]([\w.-]+\.(?:md|txt|prompt))['"`]/g),([,name=""])=>name),answersRequests:syntax.answers.test(source)}}function isSupporting(name){
return SUPPORTING.test(name)}function takesText(source,name){const[,parameter="",type]=new RegExp(`^(?:async )?def ${(0,es_toolkit__WEBPACK_IMPORTED_MODULE_1__.N)(name)}\\(\\s*(\\w+)\\s*(?::\\s*(\\w+))?`,
"m").exec(source)??[];return type?type==="str":/question|query|text|prompt|message$|input/.test(parameter)}}),65219:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.
d(__webpack_exports__,{LS:()=>workflowText,XC:()=>WORKFLOW_FILE,ay:()=>UNKNOWN_ACTION});var node_fs__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(73024);var node_fs__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_fs__WEBPACK_IMPORTED_MODULE_0__);var yaml__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(38815);var _common_bundle_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(3741);const WORKFLOW_FILE="\
.github/workflows/greenroom.yml";const UNKNOWN_ACTION="OWNER/greenroom@v1";const USUAL_VERSIONS={node:24,python:"3.13"};const OBTAIN={pnpm:"corepack enable",yarn:"corepack enable",bun:"npm install --g\
lobal bun",uv:"pipx install uv",poetry:"pipx install poetry"};function workflowText({action,defaultBranch,installs,secrets}){const document=(0,yaml__WEBPACK_IMPORTED_MODULE_1__.Tp)((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.
readFileSync)((0,_common_bundle_js__WEBPACK_IMPORTED_MODULE_2__.p)("..","examples","workflows","basic.yml"),"utf8"));document.setIn(["on","push","branches",0],defaultBranch);const steps=document.getIn(
["jobs","evaluate","steps"]);const added=installs.flatMap(({name,language,install,folder,build,versionFile})=>{const commands=[OBTAIN[name],install,build];const version=versionFile?{[`${language}-vers\
ion-file`]:versionFile}:{[`${language}-version`]:USUAL_VERSIONS[language]};return[{uses:`actions/setup-${language}@v6`,with:version},{run:commands.filter(Boolean).join(" && "),"working-directory":folder||
void 0}]});steps.items.splice(-1,0,...added.map(step=>document.createNode(step)));const last=steps.items.length-1;steps.setIn([last,"uses"],action);steps.setIn([last,"env"],Object.fromEntries(secrets.
map(name=>[name,`\${{ secrets.${name} }}`])));return document.toString({lineWidth:0,flowCollectionPadding:false})}}),53654:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.
d(__webpack_exports__,{o:()=>publishSuite});var node_fs__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(73024);var node_fs__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_0__);
var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(51455);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);
var node_path__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_2__);var es_toolkit__WEBPACK_IMPORTED_MODULE_14__=__webpack_require__(
68876);var yaml__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(38815);var _assertions_types_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(4909);var _changes_footprint_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(
59018);var _changes_git_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(1345);var _common_errors_js__WEBPACK_IMPORTED_MODULE_7__=__webpack_require__(71922);var _common_json_js__WEBPACK_IMPORTED_MODULE_15__=__webpack_require__(
29927);var _common_paths_js__WEBPACK_IMPORTED_MODULE_8__=__webpack_require__(29353);var _config_layout_js__WEBPACK_IMPORTED_MODULE_9__=__webpack_require__(23978);var _config_published_js__WEBPACK_IMPORTED_MODULE_10__=__webpack_require__(
96812);var _config_reader_js__WEBPACK_IMPORTED_MODULE_11__=__webpack_require__(15835);var _config_yaml_file_js__WEBPACK_IMPORTED_MODULE_12__=__webpack_require__(8830);var _run_select_js__WEBPACK_IMPORTED_MODULE_13__=__webpack_require__(
48237);const PATH_KEYS=["file","files","tools",...Object.entries(_assertions_types_js__WEBPACK_IMPORTED_MODULE_4__.Y).flatMap(([name,type])=>type.file?[name]:[])];function relocate(document,suite,frozenFile){
(0,yaml__WEBPACK_IMPORTED_MODULE_3__.YR)(document,{Scalar(role,node,ancestors){if(role!=="value"||typeof node.value!=="string")return;const keys=ancestors.flatMap(one=>(0,yaml__WEBPACK_IMPORTED_MODULE_3__.
tO)(one)&&(0,yaml__WEBPACK_IMPORTED_MODULE_3__.jn)(one.key)?[String(one.key.value)]:[]);if(keys.some(key=>["params","arguments","result","with"].includes(key)))return;const named=(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.
SH)(suite.file,node.value);if(keys.at(-2)==="hooks"){node.value=`cd ${node_path__WEBPACK_IMPORTED_MODULE_2__.posix.relative((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.yS)(frozenFile),(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.
yS)(suite.file))} && ${node.value}`}else if(suite.files.includes(named)&&keys.slice(-2).some(key=>PATH_KEYS.includes(key))){node.value=node_path__WEBPACK_IMPORTED_MODULE_2__.posix.relative((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.
yS)(suite.file),named)}}})}async function filesOf({repository,tree,project},suite){const reader=new _config_reader_js__WEBPACK_IMPORTED_MODULE_11__.mP(repository.root);const{files}=await new _changes_footprint_js__WEBPACK_IMPORTED_MODULE_5__.
h(tree,project.agents).importsOf(suite.files);return[...files].flatMap(file=>{if(reader.kindOf(file)==="folder")return(0,_config_published_js__WEBPACK_IMPORTED_MODULE_10__.mz)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.
join)(repository.root,file)).map(inner=>node_path__WEBPACK_IMPORTED_MODULE_2__.posix.join(file,inner));return[file,`${file}-wal`].filter(one=>reader.kindOf(one))})}async function writeVersion(target,contents){
const temporary=`${target}.tmp`;try{for(const[name,content]of Object.entries(contents)){await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.mkdir)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.dirname)(
(0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(temporary,name)),{recursive:true});await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.writeFile)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(temporary,
name),content)}await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.rename)(temporary,target)}finally{await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.rm)(temporary,{recursive:true,force:true})}}
async function publishSuite(workspace,selector){const{root,git}=workspace.repository;const{agent,suite,testCase}=(0,_run_select_js__WEBPACK_IMPORTED_MODULE_13__.Sx)(workspace.project,selector);if(!suite||
testCase)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_7__.eb(`Name one whole suite, such as ${agent.name}/${agent.suites[0]?.name}.`);const latest=agent.published.findLast(one=>one.suite===suite.
name);const version=(latest?.version??0)+1;const folder=node_path__WEBPACK_IMPORTED_MODULE_2__.posix.join((0,_config_layout_js__WEBPACK_IMPORTED_MODULE_9__.n1)(agent.folder),suite.name,`v${version}`);
if((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(root,folder)))throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_7__.eb(`${folder} exists, but \
git ignores it or it holds no suite. Remove it, or stop ignoring it.`);const files=await filesOf(workspace,suite);const top=(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.tD)((0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.
yS)(suite.file)).find(above=>files.every(file=>(0,_common_paths_js__WEBPACK_IMPORTED_MODULE_8__.UO)(above,file)))??"";const within=file=>node_path__WEBPACK_IMPORTED_MODULE_2__.posix.relative(`/${top}`,
`/${file}`);const document=(0,yaml__WEBPACK_IMPORTED_MODULE_3__.Tp)(new _config_reader_js__WEBPACK_IMPORTED_MODULE_11__.mP(root).text(suite.file),_config_yaml_file_js__WEBPACK_IMPORTED_MODULE_12__.N);
relocate(document,suite,node_path__WEBPACK_IMPORTED_MODULE_2__.posix.join(folder,within(suite.file)));for(const[key,value]of Object.entries(suite.scoring))document.set(key,document.createNode(value));
const contents=Object.fromEntries(files.map(file=>[within(file),(0,node_fs__WEBPACK_IMPORTED_MODULE_0__.readFileSync)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(root,file))]));contents[within(suite.
file)]=Buffer.from(document.toString({lineWidth:0}));const hashes=(0,es_toolkit__WEBPACK_IMPORTED_MODULE_14__.L)(contents,_config_published_js__WEBPACK_IMPORTED_MODULE_10__.fw);if(latest&&(0,_common_json_js__WEBPACK_IMPORTED_MODULE_15__.
dj)(latest.hashes)===(0,_common_json_js__WEBPACK_IMPORTED_MODULE_15__.dj)(hashes))return{version:latest.version,folder:latest.folder,unchanged:true};const input=[_config_published_js__WEBPACK_IMPORTED_MODULE_10__.
h1,...Object.keys(contents)].map(name=>node_path__WEBPACK_IMPORTED_MODULE_2__.posix.join(folder,name)).join("\n");const[ignored]=(await(0,_changes_git_js__WEBPACK_IMPORTED_MODULE_6__.bR)(git(["check-i\
gnore","--stdin"],{input})))?.split("\n")??[];if(ignored)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_7__.eb(`Git would ignore ${ignored}, and the version would be incomplete for everyone else\
. Add an exception to .gitignore.`);const manifest={format:1,publishedAt:new Date().toISOString(),suite:within(suite.file),files:hashes};await writeVersion((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(
root,folder),{...contents,[_config_published_js__WEBPACK_IMPORTED_MODULE_10__.h1]:`${JSON.stringify(manifest,null,2)}
`});return{version,folder,unchanged:false}}}),11506:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{B5:()=>shard,Cq:()=>positiveInteger,
K1:()=>examples,b7:()=>concurrencyOption,dW:()=>directoryOption,ms:()=>workspaceOptions});var commander__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(67375);const MOST_SHARDS=256;function positiveInteger(text){
if(!/^[1-9]\d{0,8}$/.test(text))throw new commander__WEBPACK_IMPORTED_MODULE_0__.Di("Give a whole number above 0.");return Number(text)}function shard(text){const[,index=0,count=0]=(/^(\d+)\/(\d+)$/.exec(
text)??[]).map(Number);if(index<1||index>count||count>MOST_SHARDS){throw new commander__WEBPACK_IMPORTED_MODULE_0__.Di(`Give I/N, such as 2/4, with I from 1 to N, and N at most ${MOST_SHARDS}.`)}return{
index,count}}function directoryOption(){return new commander__WEBPACK_IMPORTED_MODULE_0__.c$("-C, --dir <folder>","the project's folder (default: the nearest with a greenroom.yaml, else the repository\
's root)")}function concurrencyOption(){return new commander__WEBPACK_IMPORTED_MODULE_0__.c$("--concurrency <n>","the most requests in flight per endpoint (default: found as the run goes)").argParser(
positiveInteger)}function workspaceOptions({dir}){return{cwd:process.cwd(),directory:dir,env:process.env}}function examples(...lines){return`
Example${lines.length>1?"s":""}:
${lines.map(line=>`  ${line}`).join("\n")}`}}),81783:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{ai:()=>EXIT_CODES,b6:()=>aligned,cc:()=>complain,
cv:()=>say,nI:()=>paint,yy:()=>print});var node_util__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(57975);var node_util__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_util__WEBPACK_IMPORTED_MODULE_0__);
var _report_plain_text_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(6676);const EXIT_CODES={passed:0,failed:1,usage:2,error:3};const paint=(tone,text)=>process.stdout.isTTY&&process.stdout.hasColors()?
(0,node_util__WEBPACK_IMPORTED_MODULE_0__.styleText)(tone,text):text;function print(text){process.stdout.write(`${text}
`)}function say(text){print((0,_report_plain_text_js__WEBPACK_IMPORTED_MODULE_1__.sN)(text))}function complain(text){process.stderr.write(`${(0,_report_plain_text_js__WEBPACK_IMPORTED_MODULE_1__.sN)(text)}\

`)}function aligned(rows){const widths=[];for(const row of rows){for(const[index,cell]of row.entries())widths[index]=Math.max(cell.length,widths[index]??0)}return rows.map(row=>row.map((cell,index)=>cell.
padEnd(widths[index]??0)).join("  ").trimEnd()).join("\n")}}),66653:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{main:()=>main});var commander=__webpack_require__(67375);var errors=__webpack_require__(71922);var common_text=__webpack_require__(62450);var version=__webpack_require__(91176);
var environment=__webpack_require__(16540);var cli_arguments=__webpack_require__(11506);var analyze=__webpack_require__(99207);var changes_workspace=__webpack_require__(10262);var signals=__webpack_require__(
59720);var report_analysis=__webpack_require__(83002);var store_batches=__webpack_require__(89870);var console=__webpack_require__(81783);var external_node_fs_=__webpack_require__(73024);var outputs=__webpack_require__(
3375);;async function storedRun(name,batches){const batch=await batches.find(name);if(!batch&&!(0,external_node_fs_.existsSync)(name))throw new errors.eb(`There is no batch, folder or file "${name}". \
"greenroom batches" lists the batches.`);return batch?batches.load(batch.id):(0,outputs.zV)(name)};async function analyzeRun(name,flags){const workspace=await(0,changes_workspace.OH)((0,cli_arguments.
ms)(flags));const results=await storedRun(name,new store_batches.p(workspace.project));try{const analysis=await(0,analyze.n)(workspace,results,{signal:(0,signals.Z)(),model:flags.model});(0,console.yy)(
flags.json?JSON.stringify(analysis,null,2):(0,report_analysis.io)(analysis))}catch(error){if(!(error instanceof analyze.W))throw error;(0,console.cc)(error.message);process.exitCode=console.ai.error}}
const analyzeCommand=program=>program.command("analyze").description("ask a model why cases failed, and for a fix; changes no verdict and no file").argument("[run]","a batch, a results.json or its fol\
der","latest").option("--model <name>","the model to ask, at the judge's endpoint (default: the judge's)").option("--json","print the analysis as JSON").addOption((0,cli_arguments.dW)()).addHelpText("\
after",(0,cli_arguments.K1)("greenroom run --base main; greenroom analyze")).action(analyzeRun);var summary=__webpack_require__(57994);var results_digest=__webpack_require__(34740);;async function listBatches(flags){
const digests=await new store_batches.p(await(0,changes_workspace.m0)((0,cli_arguments.ms)(flags))).list();const rows=digests.map(digest=>[digest.id,(0,results_digest.W)(digest),digest.verdict,(0,summary.
J7)(digest)]);(0,console.cv)(rows.length>0?(0,console.b6)(rows):'There are no batches yet. "greenroom run" keeps one for each run.')}const batchesCommand=program=>program.command("batches").description(
"list the runs kept under .greenroom/, newest first, with dates in UTC").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom batches")).action(listBatches);var dist=__webpack_require__(
57814);var collections=__webpack_require__(4832);var check_case=__webpack_require__(97575);var numbers=__webpack_require__(33143);var limits=__webpack_require__(77509);var template=__webpack_require__(
82879);var formats=__webpack_require__(84385);var table=__webpack_require__(64501);var reader=__webpack_require__(15835);;const TEXT_COLUMNS=["user","expected","answer"];async function parseLabels(path,dimensions2){
const{columns,rows}=await(0,formats.x)(path,{bytes:(0,external_node_fs_.readFileSync)(path),wanted:[...TEXT_COLUMNS,...dimensions2]});const position=name=>columns.map(template._V).indexOf((0,template.
_V)(name));const scored=dimensions2.filter(name=>position(name)>=0);if(scored.length===0||TEXT_COLUMNS.some(name=>position(name)<0)){throw new reader.LN(1,`Labels need the columns ${TEXT_COLUMNS.join(
", ")}, and one for at least one of: ${dimensions2.join(", ")}.`)}return rows.map(({line,cells})=>{const cell=name=>cells[position(name)]??"";const scores=scored.filter(name=>!(0,table.z3)(cell(name))).
map(name=>[name,(0,numbers.Ro)(cell(name))]);const[offScale]=scores.find(([,score])=>!(score>=1&&score<=5))??[];if(offScale)throw new reader.LN(line,`"${offScale}" must be a score from 1 to 5, or empt\
y, not "${cell(offScale)}".`);return{line,user:cell("user"),expected:cell("expected"),answer:cell("answer"),scores}})}async function readLabels(path,dimensions2){const stats=(0,external_node_fs_.statSync)(
path,{throwIfNoEntry:false});if(!stats?.isFile())throw new errors.eb(`There is no file ${path}. Check the path.`);if(stats.size>limits.b.dataBytes)throw new errors.eb(`${path} is larger than the limit\
 of ${(0,limits.j)(limits.b.dataBytes)}. Use a sample of it.`);try{return(await parseLabels(path,dimensions2)).filter(({scores})=>scores.length>0)}catch(error){throw error instanceof reader.LN?new errors.
j1([{file:path,line:error.line,message:error.message}]):error}}var traffic=__webpack_require__(5378);var measures=__webpack_require__(67349);var results_results=__webpack_require__(29820);var evaluate=__webpack_require__(
96699);var prepare=__webpack_require__(56056);var judge_calls=__webpack_require__(62574);var scorer=__webpack_require__(30325);var dimensions=__webpack_require__(7616);var mean=__webpack_require__(79110);
var sum=__webpack_require__(70962);var assess=__webpack_require__(23044);;const TOLERATED_SHARE=.05;const TOKEN_STEP=5;function perDimension(ratings,summarise){return Object.fromEntries(Array.from((0,
collections.$z)(ratings,({dimension})=>dimension),([name,group])=>[name,summarise(group)]))}function verdictsOf({scores,passMark}){return scores.map(score=>(0,dimensions.In)("quality",score,passMark)!==
"red")}function share(flags){return(0,mean.i)(flags.map(Number))}function selfAgreement(ratings){return perDimension(ratings,group=>({answers:group.length,sameScore:share(group.flatMap(({scores})=>scores.
flatMap((score,index)=>scores.slice(0,index).map(other=>other===score)))),flips:share(group.map(one=>new Set(verdictsOf(one)).size>1))}))}function labelAgreement(ratings){return perDimension(ratings,group=>{
const gaps=group.map(({scores:[label=0,score=0]})=>Math.abs(label-score));const verdicts=group.map(verdictsOf);const sameVerdict=share(verdicts.map(([label,judge])=>label===judge));const[labelPasses=0,
judgePasses=0]=[0,1].map(side=>share(verdicts.map(pair=>pair[side]===true)));const byChance=labelPasses*judgePasses+(1-labelPasses)*(1-judgePasses);return{answers:group.length,sameScore:share(gaps.map(
gap=>gap===0)),withinOne:share(gaps.map(gap=>gap<=1)),sameVerdict,kappa:byChance===1?null:(sameVerdict-byChance)/(1-byChance),wronglyPassed:(0,sum.c)(verdicts.map(([label,judge])=>Number(!label&&judge))),
wronglyFailed:(0,sum.c)(verdicts.map(([label,judge])=>Number(label&&!judge)))}})}function lowQuantile(values){return values.toSorted((a,b)=>a-b)[Math.floor(TOLERATED_SHARE*values.length)]??0}function suggestThresholds(results,agent){
const sides=results.cases.filter(one=>one.agent===agent).map(one=>(0,assess.wl)((0,assess.p6)(one,(0,results_results.fD)(results,one)).head));const dimensions2=sides.flat().flatMap(attempt=>attempt.dimensions.
filter(({kind})=>kind==="quality"));const suggested=Array.from((0,collections.$z)(dimensions2,({dimension})=>dimension),([name,group])=>{const floor=direction=>{const values=group.flatMap(({readings})=>readings.
filter(reading=>reading.direction===direction).map(({value})=>value));return Math.floor(10*lowQuantile(values)+1e-9)/10};return[name,floor("average")>floor("min")?{min:floor("min"),average:floor("aver\
age")}:{min:floor("min")}]});const rises=sides.flatMap(attempts=>attempts.slice(1).flatMap(({attempt},index)=>{const byTurn=attempt.turns.flatMap((turn,at)=>{const earlier=attempts[index]?.attempt.turns[at];
const[now,before]=[(0,measures.MT)(turn,"tokens"),earlier&&(0,measures.MT)(earlier,"tokens")];return now!==void 0&&before?[100*(now-before)/before]:[]});return byTurn.length>0?[Math.max(...byTurn)]:[]}));
const rise=-lowQuantile(rises.map(percent2=>-percent2));if(rises.length>0)suggested.push(["tokens",{max:Math.max(TOKEN_STEP,TOKEN_STEP*Math.ceil(rise/TOKEN_STEP))}]);return Object.fromEntries(suggested)}
;const USUAL_PASS_MARK=4;function casesOf({agents}){return agents.flatMap(({suites})=>suites.flatMap(({cases})=>cases))}function repeated(plan2,runs){const changed=new Map;const repeat=settings=>(0,collections.
PO)(changed,settings,()=>({...settings,rules:{...settings.rules,repeat:runs,confirm:false}}));const agents=plan2.agents.map(agent=>({...agent,suites:agent.suites.map(suite2=>({...suite2,cases:suite2.cases.
map(one=>({...one,settings:repeat(one.settings)}))}))}));return{...plan2,agents}}function judgedNames({settings}){return(0,judge_calls.lc)(settings.rules).map(({name})=>name)}function ratingsOf({settings},dimension,scores){
const{min,average}=(0,dimensions.oh)(settings.rules,dimension)??{};return scores.every(score=>score!==void 0)?[{dimension,scores,passMark:min??average??USUAL_PASS_MARK}]:[]}function scoreIn({turns},turn,dimension){
return(0,collections.ZV)(turns[turn]?.dimensions??{},dimension)?.score}class Regrader{errors=new Set;scorer;queue;constructor(root,traffic2){this.scorer=new scorer.r(root,traffic2);this.queue=new dist.
Ay({concurrency:traffic2.capacity})}async againstItself(testCase,first,runs){const gradings=[first.scores,...await Promise.all(Array.from({length:runs-1},()=>this.grade(testCase,first.turns)))];return testCase.
turns.flatMap((_,turn)=>judgedNames(testCase).flatMap(name=>ratingsOf(testCase,name,gradings.map(one=>scoreIn(one,turn,name)))))}async againstLabel(model,{user,expected,answer,line,scores}){const testCase={
...model,criteria:[],turns:[{user,expected,line,assertions:[]}]};const graded=await this.grade(testCase,[{user,answer,ms:0}]);return scores.flatMap(([name,label])=>ratingsOf(testCase,name,[label,scoreIn(
graded,0,name)]))}async grade(testCase,turns){const scores=await this.queue.add(()=>this.scorer.forCase(testCase).score({turns},0));if(scores.error!==void 0)this.errors.add(scores.error);return scores}}
function trafficAfter({run:{spent}},{workspace},{concurrency,signal}){const{calls,cost}=workspace.project.budget??{};const used=(0,measures.JD)([spent.agent,spent.judge]);const budget={calls:calls&&calls-
used.calls,cost:cost&&cost-used.cost};return new traffic.e({environment:workspace.environment,concurrency,signal,budget})}async function calibrate(plan2,options){const judged=casesOf(plan2).filter(one=>one.
enabled&&(0,check_case.bn)(one)&&judgedNames(one).length>0);const[model]=judged;if(options.labels&&!model)throw new errors.eb("Labels are compared with a judge, and no selected case has one. Select a \
suite with judged dimensions.");const labelled=options.labels&&model?await readLabels(options.labels,judgedNames(model)):[];const results=await(0,evaluate._)(await(0,prepare.Z)(repeated(plan2,options.
runs)),options);const firstAttempts=new Map(results.cases.map(one=>[(0,results_results.u2)(one),one.attempts.find(({error,scores})=>(error??scores.error)===void 0)]));const regrader=new Regrader(plan2.
workspace.project.root,trafficAfter(results,plan2,options));const[repeats,labels]=await Promise.all([Promise.all(judged.map(testCase=>{const first=firstAttempts.get((0,results_results.u2)(testCase));return first?
regrader.againstItself(testCase,first,options.runs):[]})),Promise.all(labelled.map(row=>model?regrader.againstLabel(model,row):[]))]);regrader.scorer.close();return{cases:results.cases.filter(({enabled})=>enabled).
map(one=>({key:(0,results_results.u2)(one),...one.tally})),judge:selfAgreement(repeats.flat()),labels:options.labels?labelAgreement(labels.flat()):void 0,thresholds:Object.fromEntries(results.agents.filter(
({ran})=>ran).map(({name})=>[name,suggestThresholds(results,name)])),errors:[...new Set([...results.errors,...results.cases.flatMap(({error})=>error??[]),...regrader.errors])]}}var terminal=__webpack_require__(
87496);var run_plan=__webpack_require__(78446);;const BAR_WIDTH=24;const REDRAW_MS=80;const LINE_PER_CASE_UP_TO=200;const LINES_IN_A_LARGE_RUN=10;const CLEAR_LINE="\r\x1B[K";function showProgress(){const isInteractive=process.
stdout.isTTY&&!process.env.CI;const counts={total:0,done:0,troubled:0};let drawn=0;const tally=()=>`${(0,common_text.B4)(counts.done)} of ${(0,common_text.B4)(counts.total)} cases${counts.troubled>0?`\
, ${(0,common_text.B4)(counts.troubled)} not passed`:""}`;function draw(){const filled=Math.round(BAR_WIDTH*counts.done/Math.max(1,counts.total));process.stdout.write(`${CLEAR_LINE}${"\u2588".repeat(filled)}${(0,
console.nI)("dim","\u2591".repeat(BAR_WIDTH-filled))} ${tally()}`);drawn=performance.now()}return{planned({cases,agents}){counts.total=cases.length;for(const{name,reason}of agents.filter(({ran})=>ran))
(0,console.yy)((0,console.nI)("dim",(0,terminal.TN)(`Running ${name}: ${reason}`)));if(isInteractive)draw()},preparingBase(command){(0,console.yy)(`${isInteractive?CLEAR_LINE:""}${(0,console.nI)("dim",
(0,terminal.TN)(`Preparing base: ${command}`))}`);if(isInteractive)draw()},finished(result){counts.done++;if(result.status==="failed"||result.status==="error")counts.troubled++;if(isInteractive){if(counts.
total<=LINE_PER_CASE_UP_TO||performance.now()-drawn>REDRAW_MS)draw()}else if(counts.total<=LINE_PER_CASE_UP_TO)(0,console.yy)((0,terminal.HG)(result,console.nI));else if(counts.done%Math.ceil(counts.total/
LINES_IN_A_LARGE_RUN)===0)(0,console.yy)(tally())},end(){process.stdout.write(isInteractive?`${CLEAR_LINE}
`:"\n")}}};const MOST_RUNS=100;const MOST_STEADY_CASES=30;function percent(share2){return`${Math.round(100*share2)}%`}function passRates({cases}){const rated=cases.map(({key,passed,failed})=>({key,passed,
attempts:passed+failed})).filter(({attempts})=>attempts>0);const shown=rated.filter(({passed,attempts})=>rated.length<=MOST_STEADY_CASES||passed<attempts);shown.sort((a,b)=>a.passed/a.attempts-b.passed/
b.attempts);const rows=shown.map(({key,passed,attempts})=>[(0,terminal.TN)(key),`${passed} of ${attempts}`,percent(passed/attempts)]);const steady=rated.length>shown.length?`
${(0,common_text.LS)(rated.length-shown.length,"case")} passed every time.`:"";return`${(0,console.b6)([["Case","Passed",""],...rows])}${steady}`}function describe(calibration){const{judge,labels,thresholds}=calibration;
const judgeRows=Object.entries(judge).map(([name,one])=>[name,String(one.answers),percent(one.sameScore),percent(one.flips)]);const labelRows=Object.entries(labels??{}).map(([name,one])=>[name,String(
one.answers),...[one.sameScore,one.withinOne,one.sameVerdict].map(percent),one.kappa?.toFixed(2)??"",String(one.wronglyPassed),String(one.wronglyFailed)]);const suggestions=Object.entries(thresholds).
flatMap(([agent,limits2])=>{const lines=Object.entries(limits2).map(([name,limit])=>`  ${name}: { ${Object.entries(limit).map(entry=>entry.join(": ")).join(", ")} }`);return lines.length>0?[`# For ${agent}\
: the strictest limits that 95% of these attempts met.
thresholds:
${lines.join("\n")}`]:[]});const labelHeader=["The judge against your labels","Answers","Same score","Within 1","Same verdict","Kappa","Wrongly passed","Wrongly failed"];return[passRates(calibration),
judgeRows.length>0&&(0,console.b6)([["The judge against itself","Answers","Same score","Verdict flips"],...judgeRows]),labelRows.length>0&&(0,console.b6)([labelHeader,...labelRows]),...suggestions].filter(
Boolean).join("\n\n")}async function calibrateAgents(selectors,flags){if(flags.runs<2||flags.runs>MOST_RUNS)throw new errors.eb(`Give --runs a number from 2 to ${MOST_RUNS}.`);const signal=(0,signals.
Z)();const plan2=await(0,run_plan.n)(await(0,changes_workspace.OH)((0,cli_arguments.ms)(flags)),{selectors});const observer=flags.json||!process.stdout.isTTY?void 0:showProgress();const calibration=await calibrate(
plan2,{...flags,signal,observer});observer?.end();if(flags.json)(0,console.yy)(JSON.stringify(calibration,null,2));else(0,console.cv)(describe(calibration));if(calibration.errors.length===0)return;(0,
console.cc)(`
These figures are incomplete:
${calibration.errors.slice(0,3).join("\n")}`);process.exitCode=console.ai.error}const calibrateCommand=program=>program.command("calibrate").description("measure the noise in an unchanged agent and it\
s judge, and suggest thresholds").argument("[selectors...]",'as for "run"').option("--runs <n>","attempts per case, and gradings per fixed answer",cli_arguments.Cq,5).option("--labels <file>","a table\
 of answers that you have scored: user, expected, answer, and a column per dimension").option("--json","print the figures as JSON").addOption((0,cli_arguments.b7)()).addOption((0,cli_arguments.dW)()).
addHelpText("after",(0,cli_arguments.K1)("greenroom calibrate support --runs 10 --labels labels.csv")).action(calibrateAgents);;function figuresOf({dimensions:dimensions2,attempts,shown,status}){const scores=Object.
entries(dimensions2).flatMap(([name,{average}])=>(0,measures.UL)(name)?[]:[[name,average]]);const turns=status==="passed"||status==="failed"?attempts[shown??-1]?.turns:void 0;return{...Object.fromEntries(
scores),tokens:turns&&(0,measures.MT)((0,measures.sJ)(turns),"tokens")}}function compareCase(key,found){const figures=found.map(one=>one?figuresOf(one):{});const names=new Set(figures.flatMap(one=>Object.
keys(one).filter(name=>one[name]!==void 0)));const tests=new Set(found.flatMap(one=>one?Object.values(one.fingerprints).join(" "):[]));return{key,statuses:found.map(one=>one?.status??null),dimensions:Object.
fromEntries(Array.from(names,name=>[name,figures.map(one=>(0,collections.ZV)(one,name)??null)])),testDiffers:tests.size>1}}function compare(runs){const byKey=runs.map(({cases:cases2})=>new Map(cases2.
map(one=>[(0,results_results.u2)(one),one])));const keys=new Set(byKey.flatMap(cases2=>[...cases2.keys()]));const cases=Array.from(keys,key=>compareCase(key,byKey.map(run2=>run2.get(key))));const complete=cases.
flatMap(({dimensions:dimensions2})=>Object.entries(dimensions2).filter(([,values])=>!values.includes(null)));const means=Array.from((0,collections.$z)(complete,([name])=>name),([name,group])=>[name,runs.
map((_,index)=>(0,mean.i)(group.map(([,values])=>values[index]??0)))]);return{cases,means:Object.fromEntries(means)}}var report_numbers=__webpack_require__(65616);var keep_run=__webpack_require__(78644);
;const WORKING_TREE=".";const MOST_UNCHANGED=30;async function runAtRefs(selectors,refs,flags){const signal=(0,signals.Z)();const workspace=await(0,changes_workspace.OH)((0,cli_arguments.ms)(flags));const plans=[];
for(const ref of refs)plans.push(await(0,run_plan.n)(workspace,{selectors,agentsAt:ref===WORKING_TREE?void 0:ref}));const runs=[];for(const[index,plan2]of plans.entries()){(0,console.cc)(`Evaluating a\
t ${refs[index]}\u2026`);const options={concurrency:flags.concurrency,signal};const{results,failure}=await(0,keep_run.K)(await(0,prepare.Z)(plan2),new store_batches.p(workspace.project),options);if(failure)
(0,console.cc)(`  The run could not be kept as a batch (${(0,errors.bD)(failure)}).`);const[error]=[...results.errors,...results.cases.flatMap(one=>one.error??[])];if(error){(0,console.cc)(`  Not ever\
ything could be evaluated: ${error}`);process.exitCode=console.ai.error}runs.push(results)}return runs}function figureRow(name,values){const digits=name==="tokens"?0:2;const[first]=values;const cells=values.
map(value=>value===null?"":`${value.toFixed(digits)} ${(0,report_numbers.CW)(value-(first??value),digits)}`);return[`  ${(0,terminal.TN)(name)}`,...cells]}function varies({statuses,dimensions:{tokens:_,
...scores}}){return[statuses,...Object.values(scores)].some(values=>new Set(values).size>1)}async function compareRuns(names,flags){const columns=flags.refs??names;if(columns.length<2)throw new errors.
eb('Name at least two batches, or give --refs at least two git refs. See "greenroom compare --help".');const batches=new store_batches.p(await(0,changes_workspace.m0)((0,cli_arguments.ms)(flags)));const runs=flags.
refs?await runAtRefs(names,flags.refs,flags):await Promise.all(names.map(name=>storedRun(name,batches)));const{cases,means}=compare(runs);if(!cases.some(({statuses})=>statuses.filter(Boolean).length>1)){
throw new errors.eb("These runs have no case in common. Compare runs of one suite, on one version of it.")}const labels=runs.map((results,index)=>({name:columns[index]??"",id:results.run.id,label:(0,results_digest.
W)((0,results_digest.o)(results))}));if(flags.json)return(0,console.yy)(JSON.stringify({runs:labels,means,cases},null,2));const shown=flags.all||cases.length<=MOST_UNCHANGED?cases:cases.filter(varies);
const passed=runs.map(summary.Sd).map(counts=>`${(0,common_text.B4)(counts.passed)} of ${(0,common_text.B4)(counts.passed+counts.failed+counts.error)} passed`);(0,console.cv)(`${(0,console.b6)(labels.
map(({name,label})=>[name,label]))}
`);(0,console.cv)((0,console.b6)([["",...columns],...shown.flatMap(({key,statuses,dimensions:dimensions2,testDiffers})=>[[`${(0,terminal.TN)(key,70)}${testDiffers?" *":""}`,...statuses.map(status=>status??
"not run")],...Object.entries(dimensions2).map(([name,values])=>figureRow(name,values))]),[],["All cases",...passed],...Object.entries(means).map(([name,values])=>figureRow(name,values))]));if(shown.length<
cases.length)(0,console.cv)(`
${(0,common_text.LS)(cases.length-shown.length,"case")} scored the same in every run; --all shows them.`);if(cases.some(({testDiffers})=>testDiffers))(0,console.cv)("\n* The case or its judge differs b\
etween these runs. Compare on a published version to rule that out.")}const compareCommand=program=>program.command("compare").description("set batches, or an agent at several git refs, side by side p\
er case and dimension").argument("[names...]",'batches, results files or their folders; with --refs, what to run, as for "run"').option("--refs <refs...>",`evaluate the agent as it is at each of these\
; "${WORKING_TREE}" is the working tree`).option("--all",`list unchanged cases too, when there are more than ${MOST_UNCHANGED}`).option("--json","print the comparison as JSON").addOption((0,cli_arguments.
b7)()).addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom compare previous latest","greenroom compare support/faq@1 --refs HEAD~2 HEAD~1 HEAD")).action(compareRuns);
var promises_=__webpack_require__(51455);var external_node_path_=__webpack_require__(76760);var changes_git=__webpack_require__(1345);var bundle=__webpack_require__(3741);var scratch=__webpack_require__(
48623);var files=__webpack_require__(66689);;function shortPath(path){const short=(0,external_node_path_.relative)(process.cwd(),path);return short.startsWith("..")&&(0,external_node_path_.isAbsolute)(
path)?path:short||"."}async function finishRun({results,failure},folder,earlier){(0,console.yy)((0,terminal.bF)(results,console.nI));process.exitCode=console.ai[results.verdict];const reportLoss=(what,cause)=>{
(0,console.cc)(`${what} (${(0,errors.bD)(cause)}). Make room or choose another folder, then run again.`);if(results.verdict==="passed")process.exitCode=console.ai.error};if(failure)reportLoss("The run\
 could not be kept as a batch",failure);try{const written=failure?void 0:earlier?.batches.resultsFile(results.run.id);await(0,outputs.Kn)(results,folder,{...await earlier?.history,written});(0,console.
cv)(`Results: ${shortPath(folder)}`);(0,console.cv)(`Report: ${shortPath((0,external_node_path_.join)(folder,files.Y.report))}`)}catch(error){reportLoss(`The results could not be written to ${shortPath(
folder)}`,error)}};const EDITED_FILE="replies.json";const WORSE_REPLIES={refundIssued:"Refund sent. It will get there eventually.",paymentMethod:"Order {order} was paid with card {card}."};async function makeRepository(root){
await(0,promises_.cp)((0,bundle.p)("..","examples","support"),root,{recursive:true,filter:path=>!path.endsWith(".greenroom")});const git=(0,changes_git.uM)(root,{GIT_CONFIG_GLOBAL:"/dev/null",GIT_CONFIG_NOSYSTEM:"\
1"});const commit=message=>git(["-c","user.name=Greenroom demo","-c","user.email=demo@example.com","commit","--all","--message",message]);await git(["init","--initial-branch=main"]);await git(["add","\
."]);await commit("Add the support agent");await git(["checkout","-b","shorter-replies"]);const file=(0,external_node_path_.join)(root,EDITED_FILE);const replies=JSON.parse(await(0,promises_.readFile)(
file,"utf8"));(0,console.cv)(`A shop's support agent passes its tests on main. A pull request shortens two replies in ${EDITED_FILE}:
`);for(const[name,worse]of Object.entries(WORSE_REPLIES))(0,console.yy)(`${(0,console.nI)("red",`  - ${replies[name]}`)}
${(0,console.nI)("green",`  + ${worse}`)}`);await(0,promises_.writeFile)(file,`${JSON.stringify({...replies,...WORSE_REPLIES},null,2)}
`);await commit("Shorten two replies")}async function demo({out}){const signal=(0,signals.Z)();const root=(0,external_node_path_.join)((0,scratch.lP)("demo"),"shop");await makeRepository(root);(0,console.
yy)("");const plan2=await(0,run_plan.n)(await(0,changes_workspace.OH)({cwd:root,env:process.env}),{base:{ref:"main"}});const observer=showProgress();const results=await(0,evaluate._)(await(0,prepare.Z)(
plan2),{signal,observer});observer.end();(0,console.yy)((0,terminal.bF)(results,console.nI));if(out)await(0,outputs.Kn)(results,out);if(results.verdict!=="failed"||!results.cases.some(({change})=>change===
"regressed")){(0,console.cc)("\nThe demo should have found a regression, and did not. Please report this, with the output above.");process.exitCode=console.ai.error;return}(0,console.cv)("\nGreenroom w\
ould block this pull request.");(0,console.cv)("No model took part: the agent is scripted, and was scored by assertions and word overlap (similarity).");(0,console.cv)(out?`The comment and the report \
are in ${shortPath(out)}.`:"To see the comment and the report, add: --out FOLDER")}const demoCommand=program=>program.command("demo").description("watch a regression being caught, with no key and no n\
etwork").option("--out <folder>","also write the results, the comment and the report here").addHelpText("after",(0,cli_arguments.K1)("greenroom demo --out demo-results")).action(demo);var json=__webpack_require__(
29927);var suite=__webpack_require__(71896);;function addParam(given,params={}){const[,name,text=""]=/^([^=]+)=(.*)$/s.exec(given)??[];if(!name)throw new commander.Di("Give NAME=VALUE, such as custome\
rId=215.");const value=(0,json.qF)(text);return{...params,[name]:value instanceof Object||JSON.stringify(value)===text?value:text}}function instant(given){const parsed=(0,suite.fN)(given);if(!parsed)throw new commander.
Di("Give a date such as 2026-03-01 or 2026-03-01T09:30:00+01:00.");return parsed}function paramOption(){return new commander.c$("--param <name=value>","a param for the agent, as text or JSON; repeat f\
or several").argParser(addParam)}function nowOption(otherwise){return new commander.c$("--now <date>",`the date to pin (default: ${otherwise})`).argParser(instant)};async function importFiles(files2,flags){
const[agent,suite2,...rest]=flags.into.split("/");if(!agent||!suite2||rest.length>0)throw new errors.eb("Give --into as agent/suite, such as support/production.");const{destinationIn}=await __webpack_require__.
e(847).then(__webpack_require__.bind(__webpack_require__,4847));const{prepareImport}=await Promise.all([__webpack_require__.e(800),__webpack_require__.e(103),__webpack_require__.e(588)]).then(__webpack_require__.
bind(__webpack_require__,98588));const destination=destinationIn(await(0,changes_workspace.iF)((0,cli_arguments.ms)(flags)),agent,suite2);const{draft,lines}=await prepareImport(files2,destination,{...flags,
params:flags.param??{}});(0,signals.Z)();await draft?.save();(0,console.cv)(lines.join("\n"))}const importCommand=program=>program.command("import").description("turn conversations from production int\
o cases; calls no model").argument("<files...>","OpenAI-format transcripts (JSON or JSON Lines), or Agent Development Kit test files").requiredOption("--into <agent/suite>","the suite to add to, which\
 is made if need be").addOption(paramOption()).addOption(nowOption("each record's own, if it has one")).option("--keep-personal-data","do not replace contact details, card numbers, names and birth dat\
es").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom import chats.jsonl --into support/production")).action(importFiles);var choices=__webpack_require__(86256);var workflow=__webpack_require__(
65219);;const initCommand=program=>program.command("init").description("find an agent, and write its file, a first suite and the workflow; overwrites nothing").argument("[folder]","the agent's folder \
(default: beside its code, or agents/NAME), or the file that holds it").option("--prompt <file>",'the agent is this system prompt ("" writes a starter)').option("--module <file>",'the agent is in this\
 JavaScript or TypeScript file ("" writes a starter)').option("--python <file>",'the agent is in this Python file, or is FILE:NAME ("" writes a starter)').option("--command <command>",'the agent is th\
is command, run in its folder ("" writes a starter in Python)').option("--url <url>","the agent is this HTTP endpoint").option("--name <name>","the agent's name (default: after its file or folder)").option(
"--model <name>",`a prompt agent's model (default: ${choices.IS})`).option("--judge <name>","the judge's model (default: the project's, else --model)").option("--no-judge","add no judge: score by asse\
rtions and word overlap").option("--action <owner/repo@version>",`where the workflow finds Greenroom (default: ${workflow.ay})`).option("-y, --yes","ask nothing, as when there is no terminal").option(
"--schemas","only replace the editors' schemas in .github/greenroom/ with this version's").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom init",`greenroom init -\
-prompt prompts/support.md --model ${choices.IS} --yes`,'greenroom init services/bot --command "python bot.py"')).action(async(folder,flags)=>(await __webpack_require__.e(982).then(__webpack_require__.
bind(__webpack_require__,3982))).init(folder,flags));var merge=__webpack_require__(42958);var decide=__webpack_require__(95309);;function shardsIn(path){if(!(0,external_node_fs_.statSync)(path,{throwIfNoEntry:false})?.
isDirectory()||(0,external_node_fs_.existsSync)((0,external_node_path_.join)(path,files.Y.results)))return[path];const inner=(0,external_node_fs_.readdirSync)(path).map(name=>(0,external_node_path_.join)(
path,name)).filter(folder=>(0,external_node_fs_.existsSync)((0,external_node_path_.join)(folder,files.Y.results)));return inner.length>0?inner:[path]}async function mergeShards(paths,{out}){const shards=[];
const unreadable=[];for(const path of paths.flatMap(shardsIn)){try{shards.push(await(0,outputs.zV)(path))}catch(error){if(!(error instanceof errors.eb))throw error;unreadable.push(error.message)}}const[
first,...rest]=shards;if(!first)throw new errors.eb(unreadable.join("\n"));const merged=(0,merge.h)([first,...rest]);await(0,outputs._Y)(out);await finishRun({results:(0,decide.L)({...merged,errors:[...merged.
errors,...unreadable]})},out)}const mergeCommand=program=>program.command("merge").description("combine the shards of a run into one verdict").argument("<folders...>","each shard's --out folder, or a \
folder that holds them").requiredOption("--out <folder>","where to write the combined results").addHelpText("after",(0,cli_arguments.K1)("greenroom merge shard-1 shard-2 --out merged")).action(mergeShards);
var run_estimate=__webpack_require__(58267);;function describeEstimate({agentCalls,judgeCalls,cost,unpricedAgents,unpricedModels},plan2){const calls=agentCalls+judgeCalls;const unpriced=[...unpricedModels,
...unpricedAgents];const known=`about ${(0,report_numbers.nT)(cost)}`;const price=unpriced.length===0?known:`${cost>0?`${known}, plus an `:""}unknown cost (${(0,common_text.XT)(unpriced)})`;const{budget}=plan2.
workspace.project;const isOver=calls>(budget?.calls??Number.POSITIVE_INFINITY)||cost>(budget?.cost??Number.POSITIVE_INFINITY);return[`${(0,common_text.LS)(calls,"call")} (${(0,common_text.B4)(agentCalls)}\
 to agents, ${(0,common_text.B4)(judgeCalls)} to the judge${plan2.base?", head and base together":""}), ${price}.`,"Tool rounds and confirming failures add to that; reuse takes from it.",...isOver?["T\
hat is over the budget in greenroom.yaml: the run would end in an error."]:[]]}async function plan(selectors,flags){const workspace=await(0,changes_workspace.OH)((0,cli_arguments.ms)(flags));const made=await(0,
run_plan.n)(workspace,{selectors,all:flags.all,base:flags.base===void 0?void 0:{ref:flags.base}});const{base,weakened,edited,unwatched}=made;const work=made.agents.flatMap(({config,suites})=>suites.flatMap(
({cases})=>cases.filter(({enabled})=>enabled)).map(testCase=>({config,testCase,attempts:testCase.settings.rules.repeat*(base?2:1)})));const estimate=await(0,run_estimate.K)(workspace,work);const agents=made.
agents.map(({config,runs,reason})=>({name:config.name,ran:runs,reason,cases:runs?work.filter(one=>one.config===config).length:0}));if(flags.json){const isPriced=estimate.unpricedAgents.length+estimate.
unpricedModels.length===0;const totals={...estimate,calls:estimate.agentCalls+estimate.judgeCalls,cost:isPriced?estimate.cost:null};(0,console.yy)(JSON.stringify({base:base&&{ref:base.ref,commit:base.
commit},agents,weakened,edited,unwatched,estimate:totals},null,2));return}const idle=agents.filter(({ran})=>!ran).map(({name})=>name);const lines=[...agents.filter(({ran})=>ran).map(({name,cases,reason})=>`${name}\
 would run ${(0,common_text.LS)(cases,"case")}: ${reason}`),...idle.length>0?[`Would not run: ${(0,common_text.XT)(idle,10)}`]:[],...unwatched.length>0?[`Changed, and watched by no agent: ${(0,common_text.
XT)(unwatched,10)}`]:[],...workspace.skipped.map(changes_workspace.At),...(0,summary.o3)(made),...work.length>0?describeEstimate(estimate,made):["Nothing to run."]];(0,console.cv)(lines.join("\n"))}const planCommand=program=>program.
command("plan").description("show what would run, why, and at what cost; calls no model").argument("[selectors...]",'as for "run"').option("--base <ref>","plan for the agents changed since the merge b\
ase with this").option("--all","with --base, include unchanged agents").option("--json","print the plan as JSON").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom \
plan --base main")).action(plan);var publish=__webpack_require__(53654);;async function publish_publish(selector,flags){const{version:version2,folder,unchanged}=await(0,publish.o)(await(0,changes_workspace.
OH)((0,cli_arguments.ms)(flags)),selector);const name=`${selector.replace(/\/$/,"")}@${version2}`;(0,console.cv)(unchanged?`Nothing has changed since ${name}, so there is no new version.`:`Published ${name}\
 in ${folder}. Commit that folder.`);(0,console.cv)(`To run it: greenroom run ${name}`)}const publishCommand=program=>program.command("publish").description("freeze a suite, with its data, snapshots, \
dimensions and thresholds, as a numbered version").argument("<suite>","agent/suite").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom publish support/faq")).action(
publish_publish);var record_speaker=__webpack_require__(64565);;const recordCommand=program=>program.command("record").description("talk to an agent and save the conversation as a case, or refresh exi\
sting cases; tools run live").argument("<selectors...>","agent[/suite[/case]]: where to save a new case, or which cases to refresh").addOption(paramOption()).addOption(nowOption("the one that is writt\
en; for a new case without one, the present")).option("--refresh","replay existing cases, and renew their baselines and snapshots (implied by naming one)").option("--expected","refresh, and also repla\
ce the expected answers").option("--keep-snapshots","refresh against the recorded tool results instead of live tools").addOption((0,cli_arguments.b7)()).addOption((0,cli_arguments.dW)()).addHelpText("\
after",`
While talking:
${record_speaker._}`).addHelpText("after",(0,cli_arguments.K1)("greenroom record support/refunds --param customerId=215","greenroom record support/refunds --refresh")).action(async(selectors,flags)=>(await Promise.
all([__webpack_require__.e(103),__webpack_require__.e(183)]).then(__webpack_require__.bind(__webpack_require__,40183))).record(selectors,flags));var external_node_os_=__webpack_require__(48161);var common_files=__webpack_require__(
38994);;const DEPTHS={brief:{digests:100,runs:5,bytes:4*2**20},full:{digests:1e3,runs:30,bytes:64*2**20}};async function historyOf({run:run2,suites},batches,depth){const most=DEPTHS[depth];const own=new Set(
suites.map(({agent,name})=>(0,results_results.aJ)(agent,name)));const distance=({startedAt})=>Math.abs(Date.parse(startedAt)-Date.parse(run2.startedAt));const digests=(await batches.list(most.digests)).
filter(digest=>digest.id!==run2.id&&digest.suites.some(({agent,name})=>own.has((0,results_results.aJ)(agent,name)))).sort((a,b)=>distance(a)-distance(b));return{history:await batches.loadWithin(digests.
slice(0,most.runs),most.bytes),digests}}var external_node_child_process_=__webpack_require__(31421);;const OPENERS={darwin:"open",win32:"explorer.exe"};function openBrowser(address){if(!process.stdout.
isTTY||process.env.CI)return;(0,external_node_child_process_.spawn)(OPENERS[process.platform]??"xdg-open",[address],{stdio:"ignore",detached:true}).on("error",()=>{}).unref()};async function resultsIn(source,batches){
if((0,external_node_fs_.existsSync)(source)){if(!/\.zip$/i.test(source))return(0,outputs.zV)(source);return(await Promise.all([__webpack_require__.e(306),__webpack_require__.e(610)]).then(__webpack_require__.
bind(__webpack_require__,6610))).loadZippedResults(source)}const batch=await batches.find(source);if(batch)return batches.load(batch.id);throw new errors.eb(source==="latest"?'There are no batches yet\
. Make one with "greenroom run", or give a results.json or a downloaded artifact.':`There is no file, folder or batch "${source}". "greenroom batches" lists the batches.`)}async function report(source,flags){
if(flags.out!==void 0&&!/\.html?$/i.test(flags.out))throw new errors.eb("--out names the file to write. Give a name that ends in .html.");const batches=new store_batches.p(await(0,changes_workspace.m0)(
(0,cli_arguments.ms)(flags)));const results=await resultsIn(source,batches);const isBatch=(await batches.ids()).includes(results.run.id);const page=await(0,outputs.EI)(results,isBatch?await historyOf(
results,batches,"full"):{});const ownFolder=()=>isBatch?batches.folderOf(results.run.id):(0,promises_.mkdtemp)((0,external_node_path_.join)((0,external_node_os_.tmpdir)(),"greenroom-report-"));const file=(0,
external_node_path_.resolve)(flags.out??(0,external_node_path_.join)(await ownFolder(),files.Y.report));await(0,common_files.v)(file,page).catch(error=>{throw new errors.eb(`The report cannot be writt\
en to ${file} (${(0,errors.bD)(error)}). Choose a place with --out.`)});(0,console.cv)(`Report: ${shortPath(file)}`);if(flags.out===void 0)openBrowser(file)}const reportCommand=program=>program.command(
"report").description("open the report of a run in a browser").argument("[run]","a batch's id, latest, previous, a results.json, its folder, or an artifact's zip","latest").option("--out <file>","writ\
e the report to this .html file instead of opening it").addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom report","greenroom report ~/Downloads/greenroom.zip --out \
report.html")).action(report);var once=__webpack_require__(90064);;const FIRST_REQUESTS_MS=250;async function run(selectors,flags){const signal=(0,signals.Z)();const location=await(0,changes_workspace.
m0)((0,cli_arguments.ms)(flags));const batches=new store_batches.p(location);const folder=flags.out??batches.latestFolder;await(0,outputs._Y)(folder);const workspace=await(0,changes_workspace.OH)((0,cli_arguments.
ms)(flags),location);const plan2=await(0,run_plan.n)(workspace,{selectors,all:flags.all,base:flags.base===void 0?void 0:{ref:flags.base}});const running=plan2.agents.filter(({runs})=>runs).map(({config})=>config.
name);const storedRuns=flags.reuse?await batches.reusable(running):[];const prepared=await(0,prepare.Z)(plan2,{shard:flags.shard,storedRuns});const observer=showProgress();const history=(0,once.O)(()=>historyOf(
prepared.outline,batches,"brief").catch(()=>({})));setTimeout(history,FIRST_REQUESTS_MS).unref();const kept=await(0,keep_run.K)(prepared,batches,{concurrency:flags.concurrency,signal,observer});observer.
end();await finishRun(kept,folder,{batches,history:history()})}const runCommand=program=>program.command("run").description("evaluate a case, a suite, an agent, everything, or what changed").argument(
"[selectors...]","agent, agent/suite or agent/suite/case (default: everything)").option("--base <ref>","run the agents changed since the merge base with this, uncommitted work included, and report del\
tas").option("--all","with --base, run unchanged agents too").option("--reuse","take attempts from recent batches where nothing that matters has changed").option("--out <folder>","where to write the r\
esults (default: .greenroom/latest)").addOption((0,cli_arguments.b7)()).option("--shard <i/n>",'run one of n balanced parts; "greenroom merge" joins them',cli_arguments.B5).addOption((0,cli_arguments.
dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom run --base main","greenroom run support/refunds/late-refund")).action(run);var external_node_crypto_=__webpack_require__(77598);var external_node_events_=__webpack_require__(
78474);;function portNumber(text){if(!/^\d{1,5}$/.test(text)||Number(text)>65535)throw new commander.Di("Give a number from 0 to 65535.");return Number(text)}async function serve({host,port,allowHost=[],
concurrency,...flags}){if(host.trim()==="")throw new errors.eb("--host is empty. Give an address, or leave it out for loopback.");const given=process.env.GREENROOM_TOKEN?.trim();if(given&&!/^[ -~]+$/.
test(given))throw new errors.eb("GREENROOM_TOKEN has characters that a header cannot carry. Use ASCII letters and digits.");const token=given||(0,external_node_crypto_.randomBytes)(24).toString("base6\
4url");const signal=(0,signals.Z)();const{startServer}=await Promise.all([__webpack_require__.e(175),__webpack_require__.e(990),__webpack_require__.e(221)]).then(__webpack_require__.bind(__webpack_require__,
96221));const server=await startServer({workspace:(0,cli_arguments.ms)(flags),host,port,token,names:allowHost,concurrency,log:console.cc});(0,console.cv)([`Studio:  ${server.origin}/${given?"  (it ask\
s for GREENROOM_TOKEN)":`#token=${token}`}`,`Service: ${server.origin}/openapi.json, for the project "${server.project}"`,"Press Ctrl+C to stop."].join("\n"));if(!signal.aborted)await(0,external_node_events_.
once)(signal,"abort");await server.close()}const serveCommand=program=>program.command("serve").description("start the studio, and the web service that other programs call").option("--port <n>","the p\
ort to listen on; 0 takes a free one",portNumber,4747).option("--host <address>","the address to listen on","127.0.0.1").option("--allow-host <names...>","host names to answer to, besides localhost").
addOption((0,cli_arguments.b7)()).addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom serve","GREENROOM_TOKEN=\u2026 greenroom serve --host 0.0.0.0 --allow-host evals.inte\
rnal")).action(serve);;async function validate(flags){const{project,skipped}=await(0,changes_workspace.OH)((0,cli_arguments.ms)(flags));const suites=project.agents.flatMap(agent=>agent.suites);const cases=suites.
flatMap(suite2=>suite2.cases);const rows=flags.cases?cases.map(({agent,suite:suite2,id:id2,turns,file,line})=>[`${(0,results_results.aJ)(agent,suite2)}/${id2}`,(0,common_text.LS)(turns.length,"turn"),
`${file}:${line}`]):suites.map(suite2=>[(0,results_results.aJ)(suite2.agent,suite2.name),(0,common_text.LS)(suite2.cases.length,"case"),suite2.file]);const versions=project.agents.flatMap(({name,published})=>published.
map(({suite:suite2,version:version2,folder})=>[`${(0,results_results.aJ)(name,suite2)}@${version2}`,"published",folder]));(0,console.cv)((0,console.b6)([...rows,...versions]));for(const one of skipped)
(0,console.cv)((0,changes_workspace.At)(one));(0,console.cv)(`Valid: ${(0,common_text.LS)(project.agents.length,"agent")}, ${(0,common_text.LS)(suites.length,"suite")}, ${(0,common_text.LS)(cases.length,
"case")}.`)}const validateCommand=program=>program.command("validate").description("check every agent and suite, and list them; calls no model").option("--cases","list every case, not just the suites").
addOption((0,cli_arguments.dW)()).addHelpText("after",(0,cli_arguments.K1)("greenroom validate --cases")).action(validate);;const COMMANDS=[demoCommand,initCommand,validateCommand,planCommand,runCommand,
mergeCommand,recordCommand,importCommand,reportCommand,serveCommand,batchesCommand,publishCommand,compareCommand,calibrateCommand,analyzeCommand];;const MOST_PROBLEMS=100;function exitCodeFor(error){if(error instanceof
commander.b7)return error.exitCode===0?0:console.ai.usage;if(error instanceof errors.j1){const{problems}=error;(0,console.cc)(new errors.j1(problems.slice(0,MOST_PROBLEMS)).message);(0,console.cc)(`
${(0,common_text.LS)(problems.length,"problem")}${problems.length>MOST_PROBLEMS?`, of which ${MOST_PROBLEMS} are shown`:""}. Nothing was run.`)}else if(error instanceof errors.eb)(0,console.cc)(error.
message);else{const detail=error instanceof Error?error.stack:String(error);(0,console.cc)(environment.OH.of(process.env).mask(`Greenroom could not go on. If the cause is not clear from this, please r\
eport it.
${detail}`))}return error instanceof errors.eb?console.ai.usage:console.ai.error}async function main(args){for(const stream of[process.stdout,process.stderr])stream.on("error",()=>{});process.on("unca\
ughtException",error=>process.exit(exitCodeFor(error)));const program=new commander.uB("greenroom").description("A merge gate for LLM agents.").version(version.x).exitOverride().showHelpAfterError("Ad\
d --help to see the options.").addHelpText("after",(0,cli_arguments.K1)("greenroom demo","greenroom run --base main")).addHelpText("after","\nExit codes: 0 passed, 1 failed, 2 bad usage or configuratio\
n, 3 could not be evaluated.");for(const define of COMMANDS)define(program);try{await program.parseAsync(args,{from:"user"})}catch(error){process.exitCode=exitCodeFor(error)}}}),64565:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{O:()=>TerminalSpeaker,_:()=>TALK_COMMANDS});var node_readline__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(80481);var node_readline__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_readline__WEBPACK_IMPORTED_MODULE_0__);var _common_errors_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(71922);var _common_text_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(62450);
var _report_findings_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(19334);var _report_plain_text_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(6676);var _console_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(
81783);const LONGEST_CALL=200;const TALK_COMMANDS=`  /fix TEXT   correct the last answer
  /skip       keep the last turn, but do not score its answer
  /save       save the case (or Ctrl-D)
  /quit       leave without saving (or Ctrl-C)
End a line with \\ to go on in the next. Begin with // to send a slash.`;class TerminalSpeaker{signal;mask;isInteractive=Boolean(process.stdin.isTTY);reader;lines;isClosed=false;constructor(signal,mask){
this.signal=signal;this.mask=mask;const output=this.isInteractive?process.stdout:void 0;this.reader=(0,node_readline__WEBPACK_IMPORTED_MODULE_0__.createInterface)({input:process.stdin,output,crlfDelay:Number.
POSITIVE_INFINITY,signal});this.reader.on("SIGINT",()=>process.emit("SIGINT","SIGINT"));this.reader.on("close",()=>{this.isClosed=true});this.lines=this.reader[Symbol.asyncIterator]()}begin({agent,now}){
(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.cv)(`Talking to ${agent}, with the date pinned to ${now}. Its tools run live.`);if(this.isInteractive)(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.yy)((0,_console_js__WEBPACK_IMPORTED_MODULE_5__.
nI)("dim",TALK_COMMANDS))}async next(hasAnswer){for(;;){const text=await this.read("you> ");if(this.signal.aborted)return"discard";if(text===void 0)return"save";if(text==="")continue;if(!this.isInteractive)
(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.cv)(`you> ${this.mask(text)}`);const[,command,rest=""]=/^\/([a-z]+)(?:\s+(.*))?$/s.exec(text)??[];if(!command)return{say:text.replace(/^\/\//,"/")};if(command===
"save")return"save";if(command==="quit")return"discard";if(hasAnswer&&command==="skip")return{correct:void 0};if(hasAnswer&&command==="fix"&&rest)return{correct:rest};const advice=`/${command} cannot \
be used here. These can:
${TALK_COMMANDS}`;if(!this.isInteractive)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.eb(advice);(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.cc)(advice)}}hear({calls,answer}){for(const call of calls)
(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.yy)((0,_console_js__WEBPACK_IMPORTED_MODULE_5__.nI)("dim",(0,_report_plain_text_js__WEBPACK_IMPORTED_MODULE_4__.sN)(`  ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_2__.
$Q)((0,_report_findings_js__WEBPACK_IMPORTED_MODULE_3__.GC)(call),LONGEST_CALL)}`)));(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.cv)(`agent> ${answer}`)}async keepsAfter(failure){if(!this.isInteractive)
return false;(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.cc)(failure);const reply=await this.read("Save the turns before this one? [Y/n] ");return!this.signal.aborted&&!/^n/i.test(reply??"")}close(){this.
reader.close();process.stdin.destroy()}async read(prompt){if(!this.isClosed){this.reader.setPrompt(prompt);this.reader.prompt()}const{done,value}=await this.lines.next();if(done){if(this.isInteractive)
(0,_console_js__WEBPACK_IMPORTED_MODULE_5__.yy)("");return void 0}const line=value.trim();return line.endsWith("\\")?`${line.slice(0,-1).trimEnd()}
${await this.read("...> ")??""}`:line}}}),64501:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Aj:()=>refuseTooLarge,Jj:()=>findHeader,
f4:()=>tableFromGrid,jM:()=>HEADER_SEARCH_ROWS,k3:()=>pastLimit,z3:()=>isBlank});var _common_limits_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(77509);var _common_template_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(
82879);var _common_text_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(62450);var _reader_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(15835);const HEADER_SEARCH_ROWS=50;function isBlank(cell){
return cell.trim()===""}function pastLimit(what,line){return new _reader_js__WEBPACK_IMPORTED_MODULE_2__.LN(line,`The file has more than the limit of ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_1__.
B4)(_common_limits_js__WEBPACK_IMPORTED_MODULE_0__.b[what])} ${what}. Split it.`)}function refuseTooLarge(rows,columns,line){const excess=rows[_common_limits_js__WEBPACK_IMPORTED_MODULE_0__.b.rows];if(excess)
throw pastLimit("rows",excess.line);if(columns>_common_limits_js__WEBPACK_IMPORTED_MODULE_0__.b.columns)throw pastLimit("columns",line);if(rows.length*columns>_common_limits_js__WEBPACK_IMPORTED_MODULE_0__.
b.cells)throw pastLimit("cells",line)}function findHeader(grid,wanted){const names=new Set(wanted.map(_common_template_js__WEBPACK_IMPORTED_MODULE_3__._V));const scores=grid.slice(0,HEADER_SEARCH_ROWS).
map(({cells})=>{const named=new Set(cells.map(_common_template_js__WEBPACK_IMPORTED_MODULE_3__._V).filter(name=>names.has(name))).size;const filled=cells.filter(cell=>!isBlank(cell)).length;return 4*named+
Math.min(filled,2)});const score=Math.max(0,...scores);return{index:Math.max(0,scores.indexOf(score)),score}}function tableFromGrid(grid,wanted){const[header,...below]=grid.slice(findHeader(grid,wanted).
index);if(!header)throw new _reader_js__WEBPACK_IMPORTED_MODULE_2__.LN(1,"The file is empty. Add a header and at least one row.");const named=header.cells.flatMap((cell,position)=>isBlank(cell)?[]:[{name:cell.
trim(),position}]);const filled=below.filter(({cells})=>!cells.every(isBlank));refuseTooLarge(filled,named.length,header.line);const looseNames=named.map(({name})=>(0,_common_template_js__WEBPACK_IMPORTED_MODULE_3__.
_V)(name));const repeated=named.find((_,index)=>looseNames.indexOf(looseNames[index]??"")<index);if(repeated)throw new _reader_js__WEBPACK_IMPORTED_MODULE_2__.LN(header.line,`The header in row ${header.
line} has the column "${repeated.name}" twice. Rename one.`);const width=(named.at(-1)?.position??0)+1;const rows=filled.map(({line,cells})=>{if(!cells.slice(width).every(isBlank)){const advice="Put q\
uotes around a cell that holds the separator, or name the extra column.";throw new _reader_js__WEBPACK_IMPORTED_MODULE_2__.LN(line,`Row ${line} has ${cells.length} cells, but the header has ${width}. ${advice}`)}
const kept=named.map(({position})=>cells[position]??"");if(named.length>1&&kept.every((cell,index)=>(0,_common_template_js__WEBPACK_IMPORTED_MODULE_3__._V)(cell)===looseNames[index])){throw new _reader_js__WEBPACK_IMPORTED_MODULE_2__.
LN(line,`Row ${line} repeats the header. Remove it.`)}return{line,cells:kept}});return{columns:named.map(({name})=>name),rows}}}),89870:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{p:()=>Batches});var external_node_fs_=__webpack_require__(73024);var promises_=__webpack_require__(51455);var external_node_path_=__webpack_require__(76760);
var errors=__webpack_require__(71922);var files=__webpack_require__(38994);var json=__webpack_require__(29927);var limits=__webpack_require__(77509);var digest=__webpack_require__(34740);var evidence=__webpack_require__(
90094);var results_files=__webpack_require__(66689);var decide=__webpack_require__(95309);var format_1=__webpack_require__(33236);var external_node_os_=__webpack_require__(48161);var schemas=__webpack_require__(
2503);var processes=__webpack_require__(4900);var results=__webpack_require__(29820);var read=__webpack_require__(36233);;const FILE="journal.jsonl";const owner=schemas.Ikc({host:schemas.YjP(),pid:schemas.
aig()});const opening=schemas.Ikc({owner,outline:evidence.jU});const entry=schemas.KCZ([schemas.Ikc({key:schemas.YjP(),side:schemas.k5n(["head","base"]),attempt:evidence.ZS}),schemas.Ikc({testCase:evidence.
tf})]);const writing=new Set;class Journal{file;descriptor;constructor(folder){this.file=(0,external_node_path_.join)(folder,FILE)}begin({cases,...outline}){writing.add(this.file);(0,external_node_fs_.
mkdirSync)((0,external_node_path_.dirname)(this.file),{recursive:true});this.descriptor=(0,external_node_fs_.openSync)(this.file,"wx");const lines=[{owner:{host:(0,external_node_os_.hostname)(),pid:process.
pid},outline:{...outline,cases:[]}},...cases.map(testCase=>({testCase}))];for(const text of(0,files.m)(jsonLines(lines)))(0,external_node_fs_.writeFileSync)(this.descriptor,text)}add(key,side,attempt){
if(this.descriptor!==void 0)(0,external_node_fs_.writeFileSync)(this.descriptor,`${JSON.stringify({key,side,attempt})}
`)}close(){if(this.descriptor!==void 0)(0,external_node_fs_.closeSync)(this.descriptor);this.descriptor=void 0;writing.delete(this.file)}remove(){this.close();return(0,promises_.rm)(this.file,{force:true})}async isAbandoned(){
const file=await(0,promises_.open)(this.file).catch(()=>void 0);const start=await file?.read().finally(()=>file.close());const{data}=owner.safeParse((0,json.qF)(/^\{"owner":(\{.*?\})/.exec(String(start?.
buffer))?.[1]??""));if(data?.host!==(0,external_node_os_.hostname)())return false;return data.pid===process.pid?!writing.has(this.file):!(0,processes.W_)(data.pid)}async read(){const lines=(0,read.D)(
await(0,promises_.readFile)(this.file).catch(()=>new Uint8Array));const outline=opening.safeParse((0,json.qF)(lines.next().value??"")).data?.outline;if(!outline)return void 0;const cases=new Map;for(const line of lines){
const{data}=entry.safeParse((0,json.qF)(line));if(data&&"testCase"in data)cases.set((0,results.u2)(data.testCase),data.testCase);else if(data)cases.get(data.key)?.[data.side==="head"?"attempts":"baseA\
ttempts"]?.push(data.attempt)}return{...outline,cases:[...cases.values()],errors:[errors.yd]}}}function*jsonLines(values){for(const value of values)yield`${JSON.stringify(value)}
`}var outputs=__webpack_require__(3375);var serialise=__webpack_require__(86438);;const DIGEST_FILE="batch.json";const MOST_REUSED=10;class Batches{home;constructor({root,directory}){this.home=(0,external_node_path_.
join)(root,directory,".greenroom")}get latestFolder(){return(0,external_node_path_.join)(this.home,"latest")}folderOf(id2){return(0,external_node_path_.join)(this.home,"batches",id2)}resultsFile(id2){
return(0,external_node_path_.join)(this.folderOf(id2),results_files.Y.results)}async prepare(){await(0,promises_.mkdir)(this.home,{recursive:true});await(0,promises_.writeFile)((0,external_node_path_.
join)(this.home,".gitignore"),"*\n")}journal(id2){return new Journal(this.folderOf(id2))}async keep(results2){const{id:id2}=results2.run;await this.prepare();await(0,files.v)(this.resultsFile(id2),(0,
serialise.y)(results2));await(0,files.v)((0,external_node_path_.join)(this.folderOf(id2),DIGEST_FILE),`${JSON.stringify((0,digest.o)(results2),null,2)}
`);await this.journal(id2).remove()}async unfinished(id2){const older=await(0,promises_.readFile)((0,external_node_path_.join)(this.folderOf(id2),format_1.SQ)).catch(()=>void 0);const evidence2=older?
(0,format_1.WP)(Array.from((0,read.D)(older),json.qF)):await this.journal(id2).read();return evidence2&&(0,decide.L)(evidence2)}async recover(id2){const results2=await this.journal(id2).isAbandoned()?
await this.unfinished(id2):void 0;return results2&&this.keep(results2).then(()=>(0,digest.o)(results2),()=>void 0)}async ids(){return(await(0,promises_.readdir)(this.folderOf("")).catch(()=>[])).sort().
reverse()}digest(id2){const file=(0,external_node_path_.join)(this.folderOf(id2),DIGEST_FILE);const digest2=(0,external_node_fs_.existsSync)(file)?(0,json.qF)((0,external_node_fs_.readFileSync)(file,"\
utf8")):void 0;return digest2?.id===id2&&digest2.format<=evidence.uB?digest2:void 0}async list(most){const ids2=(await this.ids()).slice(0,most);const digests=await Promise.all(ids2.map(id2=>this.digest(
id2)??this.recover(id2)));return digests.filter(digest2=>digest2!==void 0).sort((a,b)=>Date.parse(b.startedAt)-Date.parse(a.startedAt))}async find(name){const all=await this.list();if(name==="latest"||
name==="previous")return all[name==="latest"?0:1];const[match,another]=all.filter(({id:id2})=>id2.startsWith(name));if(another)throw new errors.eb(`Several batches begin with "${name}". Give more of t\
he id; "greenroom batches" lists them.`);return match}load(id2){return(0,outputs.zV)(this.folderOf(id2))}async loadWithin(digests,bytes){const loaded=[];let room=bytes;for(const{id:id2}of digests){room-=
(0,external_node_fs_.statSync)(this.resultsFile(id2),{throwIfNoEntry:false})?.size??0;if(room<0)break;loaded.push(...await this.load(id2).then(Array.of,()=>[]))}return loaded}async reusable(agentNames){
const relevant=(await this.list()).filter(({agents})=>agents.some(({name})=>agentNames.includes(name)));return this.loadWithin(relevant.slice(0,MOST_REUSED),limits.b.runBytes)}}}),78644:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{K:()=>evaluateAndKeep});var es_toolkit__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(50610);var _common_scratch_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
48623);var _run_evaluate_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(96699);async function evaluateAndKeep(prepared,batches,options){const journal=batches.journal(prepared.outline.run.id);const write=work=>{
if((0,es_toolkit__WEBPACK_IMPORTED_MODULE_2__.C)(work)[0])journal.close()};await Promise.allSettled([batches.prepare(),(0,_common_scratch_js__WEBPACK_IMPORTED_MODULE_0__.Qn)()]);const observer={...options.
observer,planned(evidence){write(()=>journal.begin(evidence));options.observer?.planned?.(evidence)},attempted:(key,side,made)=>write(()=>journal.add(key,side,made))};try{const results=await(0,_run_evaluate_js__WEBPACK_IMPORTED_MODULE_1__.
_)(prepared,{...options,observer});return await batches.keep(results).then(()=>({results}),failure=>({results,failure}))}finally{journal.close()}}})};
