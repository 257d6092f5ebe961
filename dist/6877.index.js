export const id=6877;export const ids=[6877];export const modules={54583:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{a:()=>nowOption,
l:()=>paramOption});var commander__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(67375);var _common_json_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(29927);var _project_schema_suite_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(
68021);function addParam(given,params={}){const[,name,text=""]=/^([^=]+)=(.*)$/s.exec(given)??[];if(!name)throw new commander__WEBPACK_IMPORTED_MODULE_0__.Di("Give NAME=VALUE, such as customerId=215.");
const value=(0,_common_json_js__WEBPACK_IMPORTED_MODULE_2__.qF)(text);return{...params,[name]:value instanceof Object||JSON.stringify(value)===text?value:text}}function instant(given){const parsed=(0,
_project_schema_suite_js__WEBPACK_IMPORTED_MODULE_1__.fN)(given);if(!parsed)throw new commander__WEBPACK_IMPORTED_MODULE_0__.Di("Give a date such as 2026-03-01 or 2026-03-01T09:30:00+01:00.");return parsed}
function paramOption(){return new commander__WEBPACK_IMPORTED_MODULE_0__.c$("--param <name=value>","a param for the agent, as text or JSON; repeat for several").argParser(addParam)}function nowOption(otherwise){
return new commander__WEBPACK_IMPORTED_MODULE_0__.c$("--now <date>",`the date to pin (default: ${otherwise})`).argParser(instant)}}),26625:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.r(__webpack_exports__);__webpack_require__.d(__webpack_exports__,{recordCommand:()=>recordCommand});var errors=__webpack_require__(71922);var signals=__webpack_require__(59720);var pipeline_workspace=__webpack_require__(
26246);var results=__webpack_require__(29820);var cli_arguments=__webpack_require__(11506);var case_options=__webpack_require__(54583);var console=__webpack_require__(81783);var external_node_readline_=__webpack_require__(
80481);var common_text=__webpack_require__(62450);var findings=__webpack_require__(19334);var plain_text=__webpack_require__(6676);;const LONGEST_CALL=200;const TALK_COMMANDS=`  /fix TEXT   correct th\
e last answer
  /skip       keep the last turn, but do not score its answer
  /save       save the case (or Ctrl-D)
  /quit       leave without saving (or Ctrl-C)
End a line with \\ to go on in the next. Begin with // to send a slash.`;class TerminalSpeaker{signal;mask;isInteractive=Boolean(process.stdin.isTTY);reader;lines;isClosed=false;constructor(signal,mask){
this.signal=signal;this.mask=mask;const output=this.isInteractive?process.stdout:void 0;this.reader=(0,external_node_readline_.createInterface)({input:process.stdin,output,crlfDelay:Number.POSITIVE_INFINITY,
signal});this.reader.on("SIGINT",()=>process.emit("SIGINT","SIGINT"));this.reader.on("close",()=>{this.isClosed=true});this.lines=this.reader[Symbol.asyncIterator]()}begin({agent,now}){(0,console.cv)(
`Talking to ${agent}, with the date pinned to ${now}. Its tools run live.`);if(this.isInteractive)(0,console.yy)((0,console.nI)("dim",TALK_COMMANDS))}async next(hasAnswer){for(;;){const text=await this.
read("you> ");if(this.signal.aborted)return"discard";if(text===void 0)return"save";if(text==="")continue;if(!this.isInteractive)(0,console.cv)(`you> ${this.mask(text)}`);const[,command,rest=""]=/^\/([a-z]+)(?:\s+(.*))?$/s.
exec(text)??[];if(!command)return{say:text.replace(/^\/\//,"/")};if(command==="save")return"save";if(command==="quit")return"discard";if(hasAnswer&&command==="skip")return{correct:void 0};if(hasAnswer&&
command==="fix"&&rest)return{correct:rest};const advice=`/${command} cannot be used here. These can:
${TALK_COMMANDS}`;if(!this.isInteractive)throw new errors.eb(advice);(0,console.cc)(advice)}}hear({calls,answer}){for(const call of calls)(0,console.yy)((0,console.nI)("dim",(0,plain_text.sN)(`  ${(0,
common_text.$Q)((0,findings.GC)(call),LONGEST_CALL)}`)));(0,console.cv)(`agent> ${answer}`)}async keepsAfter(failure){if(!this.isInteractive)return false;(0,console.cc)(failure);const reply=await this.
read("Save the turns before this one? [Y/n] ");return!this.signal.aborted&&!/^n/i.test(reply??"")}close(){this.reader.close();process.stdin.destroy()}async read(prompt){if(!this.isClosed){this.reader.
setPrompt(prompt);this.reader.prompt()}const{done,value}=await this.lines.next();if(done){if(this.isInteractive)(0,console.yy)("");return void 0}const line=value.trim();return line.endsWith("\\")?`${line.
slice(0,-1).trimEnd()}
${await this.read("...> ")??""}`:line}};const USUAL_SUITE="recorded";async function refresh(workspace,selectors,flags){if(flags.param)throw new errors.eb('--param is for a new case. Edit "params" in t\
he suite, then refresh.');const{refreshCases}=await Promise.all([__webpack_require__.e(4006),__webpack_require__.e(7814),__webpack_require__.e(8626),__webpack_require__.e(8533),__webpack_require__.e(5103),
__webpack_require__.e(6400)]).then(__webpack_require__.bind(__webpack_require__,6400));return refreshCases(workspace,selectors,{...flags,signal:(0,signals.Z)()})}async function talk(workspace,selectors,flags){
if(selectors.length>1)throw new errors.eb("Name one place for the new case, or add --refresh to replay existing ones.");const[agent="",suite,...id2]=selectors.join("").split("/");const{destinationIn}=await __webpack_require__.
e(4847).then(__webpack_require__.bind(__webpack_require__,4847));const{recordCase}=await Promise.all([__webpack_require__.e(4006),__webpack_require__.e(7814),__webpack_require__.e(8626),__webpack_require__.
e(8533),__webpack_require__.e(5103),__webpack_require__.e(4294)]).then(__webpack_require__.bind(__webpack_require__,84294));const destination=destinationIn(workspace,agent,suite||USUAL_SUITE);const options={
id:id2.join("/")||void 0,params:flags.param??{},now:flags.now,signal:(0,signals.Z)()};const speaker=new TerminalSpeaker(options.signal,text=>workspace.environment.mask(text));return recordCase(destination,
options,speaker).finally(()=>speaker.close())}async function record(selectors,flags){const workspace=await(0,pipeline_workspace.iF)((0,cli_arguments.ms)(flags));const cases=workspace.project.agents.flatMap(
({suites})=>suites.flatMap(suite=>suite.cases));const namesACase=cases.some(testCase=>selectors.includes((0,results.u2)(testCase)));const refreshes=namesACase||flags.refresh||flags.expected||flags.keepSnapshots;
const{lines,errors:errors2}=await(refreshes?refresh:talk)(workspace,selectors,flags);for(const error of errors2)(0,console.cc)(error);for(const line of lines)(0,console.cv)(line);if(errors2.length>0)process.
exitCode=console.ai.error}const recordCommand=program=>program.command("record").description("talk to an agent and save the conversation as a case, or refresh existing cases; tools run live").argument(
"<selectors...>","agent[/suite[/case]]: where to save a new case, or which cases to refresh").addOption((0,case_options.l)()).addOption((0,case_options.a)("the one that is written; for a new case with\
out one, the present")).option("--refresh","replay existing cases, and renew their baselines and snapshots (implied by naming one)").option("--expected","refresh, and also replace the expected answers").
option("--keep-snapshots","refresh against the recorded tool results instead of live tools").addOption((0,cli_arguments.b7)()).addOption((0,cli_arguments.dW)()).addHelpText("after",`
While talking:
${TALK_COMMANDS}`).addHelpText("after",(0,cli_arguments.K1)("greenroom record support/refunds --param customerId=215","greenroom record support/refunds --refresh")).action(record)}),96941:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{g:()=>hashValue,y:()=>hashBytes});var node_crypto__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(77598);var node_crypto__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.
n(node_crypto__WEBPACK_IMPORTED_MODULE_0__);var _json_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(29927);function hashBytes(content){return(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.createHash)(
"sha256").update(content).digest("hex").slice(0,24)}function hashValue(value){return hashBytes((0,_json_js__WEBPACK_IMPORTED_MODULE_1__.dj)(value))}}),59720:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{
__webpack_require__.d(__webpack_exports__,{Z:()=>stopSignal});const EXIT_INCOMPLETE=3;function stopSignal(){const controller=new AbortController;for(const name of["SIGINT","SIGTERM","SIGHUP"]){process.
on(name,()=>controller.signal.aborted?process.exit(EXIT_INCOMPLETE):controller.abort())}return controller.signal}})};
