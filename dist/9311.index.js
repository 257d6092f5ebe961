export const id=9311;export const ids=[9311];export const modules={72253:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{batchesCommand:()=>batchesCommand});var _pipeline_batches_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(79678);var _pipeline_workspace_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
26246);var _report_summary_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(57994);var _results_digest_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(34740);var _arguments_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(
11506);var _console_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(81783);async function listBatches(flags){const digests=await new _pipeline_batches_js__WEBPACK_IMPORTED_MODULE_0__.p(await(0,_pipeline_workspace_js__WEBPACK_IMPORTED_MODULE_1__.
m0)((0,_arguments_js__WEBPACK_IMPORTED_MODULE_3__.ms)(flags))).list();const rows=digests.map(digest=>[digest.id,(0,_results_digest_js__WEBPACK_IMPORTED_MODULE_5__.W)(digest),digest.verdict,(0,_report_summary_js__WEBPACK_IMPORTED_MODULE_2__.
J7)(digest)]);(0,_console_js__WEBPACK_IMPORTED_MODULE_4__.cv)(rows.length>0?(0,_console_js__WEBPACK_IMPORTED_MODULE_4__.b6)(rows):'There are no batches yet. "greenroom run" keeps one for each run.')}const batchesCommand=program=>program.
command("batches").description("list the runs kept under .greenroom/, newest first, with dates in UTC").addOption((0,_arguments_js__WEBPACK_IMPORTED_MODULE_3__.dW)()).addHelpText("after",(0,_arguments_js__WEBPACK_IMPORTED_MODULE_3__.
K1)("greenroom batches")).action(listBatches)}),38994:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{v:()=>writeAtomically});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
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
value))}}),79678:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{p:()=>Batches});var node_fs__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
73024);var node_fs__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_fs__WEBPACK_IMPORTED_MODULE_0__);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(51455);var node_fs_promises__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.
n(node_fs_promises__WEBPACK_IMPORTED_MODULE_1__);var node_path__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_2__);
var _common_errors_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(71922);var _common_files_js__WEBPACK_IMPORTED_MODULE_4__=__webpack_require__(38994);var _common_json_js__WEBPACK_IMPORTED_MODULE_9__=__webpack_require__(
29927);var _report_files_js__WEBPACK_IMPORTED_MODULE_5__=__webpack_require__(50561);var _results_digest_js__WEBPACK_IMPORTED_MODULE_8__=__webpack_require__(34740);var _results_serialise_js__WEBPACK_IMPORTED_MODULE_7__=__webpack_require__(
26853);var _outputs_js__WEBPACK_IMPORTED_MODULE_6__=__webpack_require__(22509);const DIGEST_FILE="batch.json";const MOST_REUSED=10;class Batches{home;constructor({root,directory}){this.home=(0,node_path__WEBPACK_IMPORTED_MODULE_2__.
join)(root,directory,".greenroom")}get latestFolder(){return(0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(this.home,"latest")}folderOf(id2){return(0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(this.
home,"batches",id2)}resultsFile(id2){return(0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(this.folderOf(id2),_report_files_js__WEBPACK_IMPORTED_MODULE_5__.Y.results)}async prepare(){await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.
mkdir)(this.home,{recursive:true});await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.writeFile)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(this.home,".gitignore"),"*\n")}async keep(results,written){
const folder=this.folderOf(results.run.id);const file=this.resultsFile(results.run.id);await this.prepare();await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.mkdir)(folder,{recursive:true});if(written)
await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.copyFile)(written,file,node_fs__WEBPACK_IMPORTED_MODULE_0__.constants.COPYFILE_FICLONE);else await(0,_common_files_js__WEBPACK_IMPORTED_MODULE_4__.
v)(file,(0,_results_serialise_js__WEBPACK_IMPORTED_MODULE_7__.y)(results));await(0,_common_files_js__WEBPACK_IMPORTED_MODULE_4__.v)((0,node_path__WEBPACK_IMPORTED_MODULE_2__.join)(folder,DIGEST_FILE),
`${JSON.stringify((0,_results_digest_js__WEBPACK_IMPORTED_MODULE_8__.o)(results),null,2)}
`)}async ids(){return(await(0,node_fs_promises__WEBPACK_IMPORTED_MODULE_1__.readdir)(this.folderOf("")).catch(()=>[])).sort().reverse()}digest(id2){const file=(0,node_path__WEBPACK_IMPORTED_MODULE_2__.
join)(this.folderOf(id2),DIGEST_FILE);const digest=(0,node_fs__WEBPACK_IMPORTED_MODULE_0__.existsSync)(file)?(0,_common_json_js__WEBPACK_IMPORTED_MODULE_9__.qF)((0,node_fs__WEBPACK_IMPORTED_MODULE_0__.
readFileSync)(file,"utf8")):void 0;return digest?.format===1&&digest.id===id2?digest:void 0}async list(most){return(await this.ids()).slice(0,most).flatMap(id2=>this.digest(id2)??[]).sort((a,b)=>Date.
parse(b.startedAt)-Date.parse(a.startedAt))}async find(name){const all=await this.list();if(name==="latest"||name==="previous")return all[name==="latest"?0:1];const[match,another]=all.filter(({id:id2})=>id2.
startsWith(name));if(another)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_3__.eb(`Several batches begin with "${name}". Give more of the id; "greenroom batches" lists them.`);return match}load(id2){
return(0,_outputs_js__WEBPACK_IMPORTED_MODULE_6__.Qn)(this.folderOf(id2))}async reusable(agentNames){const relevant=(await this.list()).filter(({agents})=>agents.some(({name})=>agentNames.includes(name)));
const loaded=await Promise.allSettled(relevant.slice(0,MOST_REUSED).map(({id:id2})=>this.load(id2)));return loaded.flatMap(one=>one.status==="fulfilled"?[one.value]:[])}}}),22509:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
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
results,history))}}),34740:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{W:()=>labelOf,o:()=>digestOf});var _measures_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(
67349);function digestOf({run,verdict,agents,suites}){const{id:id2,startedAt,commit,dirty,url,spent}=run;return{format:1,id:id2,startedAt,commit,dirty,url,verdict,spent:(0,_measures_js__WEBPACK_IMPORTED_MODULE_0__.
JD)([spent.agent,spent.judge]),agents:agents.filter(({ran})=>ran).map(({name,fingerprint,baseFingerprint,use})=>({name,fingerprint,baseFingerprint,use})),suites:suites.map(({agent,name,version,counts,
means})=>({agent,name,version,counts,means}))}}function labelOf({startedAt,commit,dirty,suites}){const versions=new Set(suites.map(({version})=>version===void 0?"draft":`v${version}`));const where=commit?
`${commit.slice(0,7)}${dirty?"+edits":""}`:"no commit";return[startedAt.slice(0,16).replace("T"," "),where,[...versions].join(", ")].filter(Boolean).join(" \xB7 ")}}),26853:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{y:()=>serialiseResults});function*serialiseResults({cases,planned,...summary}){yield`${JSON.stringify(summary,null,2).slice(0,-2)},
  "planned": ${JSON.stringify(planned)},
  "cases": [`;for(const[index,one]of cases.entries())yield`${index===0?"":","}
    ${JSON.stringify(one)}`;yield"\n  ]\n}\n"}}),735:((__unused_webpack___webpack_module__,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Q:()=>markdownTable});function defaultStringLength(value){
return value.length}function markdownTable(table,options){const settings=options||{};const align=(settings.align||[]).concat();const stringLength=settings.stringLength||defaultStringLength;const alignments=[];
const cellMatrix=[];const sizeMatrix=[];const longestCellByColumn=[];let mostCellsPerRow=0;let rowIndex=-1;while(++rowIndex<table.length){const row2=[];const sizes2=[];let columnIndex2=-1;if(table[rowIndex].
length>mostCellsPerRow){mostCellsPerRow=table[rowIndex].length}while(++columnIndex2<table[rowIndex].length){const cell=serialize(table[rowIndex][columnIndex2]);if(settings.alignDelimiters!==false){const size=stringLength(
cell);sizes2[columnIndex2]=size;if(longestCellByColumn[columnIndex2]===void 0||size>longestCellByColumn[columnIndex2]){longestCellByColumn[columnIndex2]=size}}row2.push(cell)}cellMatrix[rowIndex]=row2;
sizeMatrix[rowIndex]=sizes2}let columnIndex=-1;if(typeof align==="object"&&"length"in align){while(++columnIndex<mostCellsPerRow){alignments[columnIndex]=toAlignment(align[columnIndex])}}else{const code=toAlignment(
align);while(++columnIndex<mostCellsPerRow){alignments[columnIndex]=code}}columnIndex=-1;const row=[];const sizes=[];while(++columnIndex<mostCellsPerRow){const code=alignments[columnIndex];let before="";
let after="";if(code===99){before=":";after=":"}else if(code===108){before=":"}else if(code===114){after=":"}let size=settings.alignDelimiters===false?1:Math.max(1,longestCellByColumn[columnIndex]-before.
length-after.length);const cell=before+"-".repeat(size)+after;if(settings.alignDelimiters!==false){size=before.length+size+after.length;if(size>longestCellByColumn[columnIndex]){longestCellByColumn[columnIndex]=
size}sizes[columnIndex]=size}row[columnIndex]=cell}cellMatrix.splice(1,0,row);sizeMatrix.splice(1,0,sizes);rowIndex=-1;const lines=[];while(++rowIndex<cellMatrix.length){const row2=cellMatrix[rowIndex];
const sizes2=sizeMatrix[rowIndex];const cellsInRow=settings.fillRows===false?Math.max(1,cellMatrix[rowIndex===1?0:rowIndex].length):mostCellsPerRow;columnIndex=-1;const line=[];while(++columnIndex<cellsInRow){
const cell=row2[columnIndex]||"";let before="";let after="";if(settings.alignDelimiters!==false){const size=longestCellByColumn[columnIndex]-(sizes2[columnIndex]||0);const code=alignments[columnIndex];
if(code===114){before=" ".repeat(size)}else if(code===99){const half=size/2;if(size%2){before=" ".repeat(half+.5);after=" ".repeat(half-.5)}else{before=" ".repeat(half);after=before}}else{after=" ".repeat(
size)}}if(settings.delimiterStart!==false&&!columnIndex){line.push("|")}if(settings.padding!==false&&!(settings.alignDelimiters===false&&cell==="")&&(settings.delimiterStart!==false||columnIndex)){line.
push(" ")}if(settings.alignDelimiters!==false){line.push(before)}line.push(cell);if(settings.alignDelimiters!==false){line.push(after)}if(settings.padding!==false){line.push(" ")}if(settings.delimiterEnd!==
false||columnIndex!==cellsInRow-1){line.push("|")}}lines.push(settings.delimiterEnd===false?line.join("").replace(/ +$/,""):line.join(""))}return lines.join("\n")}function serialize(value){return value===
null||value===void 0?"":String(value)}function toAlignment(value){const code=typeof value==="string"?value.codePointAt(0):0;return code===67||code===99?99:code===76||code===108?108:code===82||code===114?
114:0}})};
