export const id=3973;export const ids=[3973,6354,1116];export const modules={76354:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{Model:()=>Model});
var openai=__webpack_require__(73262);var common_environment=__webpack_require__(33323);var errors=__webpack_require__(71922);var json=__webpack_require__(29927);;function unusable(fault){return{text:"",
calls:[],items:[],fault}};const chat={post:(client,fixed,{items,tools,schema},options)=>client.chat.completions.create({...fixed,messages:items,...tools?.length&&{tools:tools.map(tool=>({type:"functio\
n",function:tool}))},...schema&&{response_format:{type:"json_schema",json_schema:{name:"verdict",strict:true,schema}}}},options).withResponse(),read(body){const choice=body.choices?.[0];if(!choice?.message)
return unusable("sent a reply with no message in it");const{message,finish_reason:finish}=choice;if(message.refusal)return unusable(`refused (${message.refusal})`);if(finish==="length")return unusable(
"was cut off by its token limit (finish_reason: length)");if(["content_filter","error"].includes(finish))return unusable(`did not finish (finish_reason: ${finish})`);const calls=(message.tool_calls??[]).
flatMap(call=>"function"in call?[{id:call.id,name:call.function.name,arguments:(0,json.e1)(call.function.arguments)}]:[]);return{text:(0,json.e1)(message.content??""),calls,items:[message]}},toolResult:({
id:id2},output)=>({role:"tool",tool_call_id:id2,content:output})};var collections=__webpack_require__(4832);var channel=__webpack_require__(64370);var rate_headers=__webpack_require__(45208);var whole_prompt=__webpack_require__(
21921);;const NO_CREDIT=/insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded/;const TOO_LONG=/context[ _](size|length|window)|prompt is too long/i;function classify(status,detail,message,headers,caller){
const said=`${caller.subject} answered ${message.replace(/\.?\s*$/,".")}`;const codes=(0,collections.u4)(detail)?`${detail.type} ${detail.code}`:"";if(status===401)return new errors.HX(`${said} Check \
the key in ${caller.keyVariable}.`);if(status===402||NO_CREDIT.test(codes))return new errors.HX(`${said} The account has no credit left: add some, then run again.`);if(status===429)return new channel.
R(said,true,(0,rate_headers.Vs)(headers));if(TOO_LONG.test(message))return new whole_prompt.N(`${said} Give the model a longer context, or make the case shorter.`);if(status===408||status===409||status>=
500)return new channel.R(said,false,(0,rate_headers.Vs)(headers));return new Error(`${said} Check "model", "baseUrl" and "params".`)}function failureOf(error,caller){if(error instanceof openai.LG&&error.
status)return classify(error.status,error.error,error.message,error.headers,caller);return new channel.R(`${caller.subject} gave no complete reply (${(0,errors.es)(error)}).`,false)}function failureInBody(body,caller){
if(!(0,collections.u4)(body))return new Error(`${caller.subject} answered with something that is not a JSON object. Check "baseUrl".`);if(!body.error)return void 0;const detail=(0,collections.u4)(body.
error)?body.error:{};const message=`HTTP 200 with an error: ${(0,json.e1)(detail.message??body.error)}`;return classify(Number(detail.code),detail,message,void 0,caller)}var model_prices=__webpack_require__(
10435);;const responses={post:(client,fixed,{items,tools,schema},options)=>client.post("/responses",{body:{...fixed,input:items,...tools?.length&&{tools:tools.map(tool=>({type:"function",strict:false,
...tool}))},...schema&&{text:{format:{type:"json_schema",name:"verdict",strict:true,schema}}}},...options}).withResponse(),read(body){const{output,status,incomplete_details:incomplete}=body;if(status&&
status!=="completed")return unusable(`did not finish (${incomplete?.reason??status})`);if(!Array.isArray(output))return unusable("sent a reply with no output in it");const parts=output.flatMap(item=>item.
type==="message"?item.content:[]);const refusal=parts.find(part=>part.type==="refusal");if(refusal)return unusable(`refused (${refusal.refusal})`);return{text:parts.map(part=>part.type==="output_text"?
part.text:"").join(""),calls:output.flatMap(item=>item.type==="function_call"?[{id:item.call_id,name:item.name,arguments:item.arguments}]:[]),items:output}},toolResult:({id:id2},output)=>({type:"funct\
ion_call_output",call_id:id2,output})};var model_settings=__webpack_require__(34692);var http=__webpack_require__(45069);var limits=__webpack_require__(77509);;function cancelledBy(cancel){return{fetchOptions:{
cancel}}}async function leanFetch(url,{method,headers,body,cancel}={}){const{body:text,...reply}=await(0,http.c)(String(url),{method,headers:Object.fromEntries(headers),body,signal:cancel,limit:limits.
b.httpReplyBytes});return{...reply,text:async()=>text}}var model_usage=__webpack_require__(49710);;const NO_TIMEOUT_MS=2**31-1;function inheritedOptions(apiKey,baseURL,environment){const headers=(0,common_environment.
qY)(environment.variables);if((0,model_settings.yv)(baseURL)===(0,model_settings.yv)((0,model_settings.nQ)(environment))){return{organization:environment.get("OPENAI_ORG_ID"),project:environment.get("\
OPENAI_PROJECT_ID"),defaultHeaders:Object.fromEntries(headers)}}const removed=Object.fromEntries(headers.map(([name])=>[name.toLowerCase(),null]));return{organization:null,project:null,defaultHeaders:{
...removed,authorization:`Bearer ${apiKey}`}}}class Model{role;traffic;mayStopRun;dialect;channel;client;fixed;caller;constructor(settings,role,traffic,environment,mayStopRun=true){this.role=role;this.
traffic=traffic;this.mayStopRun=mayStopRun;const{apiKeyEnv="OPENAI_API_KEY",baseUrl=(0,model_settings.nQ)(environment)}=settings;const{model,baseURL}=environment.expand({model:settings.model,baseURL:baseUrl},
`the ${role}`);const apiKey=environment.get(apiKeyEnv)?.trim();if(!apiKey)throw new common_environment.r(apiKeyEnv,`the ${role}`);if(!/^https?:\/\//.test(baseURL))throw new Error(`The ${role}'s endpoi\
nt "${baseURL}" must begin with http:// or https://.`);this.client=new openai.Ay({apiKey,baseURL,maxRetries:0,timeout:NO_TIMEOUT_MS,logLevel:"off",fetch:leanFetch,...inheritedOptions(apiKey,baseURL,environment)});
(0,model_prices.i)();this.dialect=settings.api==="responses"?responses:chat;this.channel=traffic.channel(baseURL,model,role);this.fixed={...settings.params,model};this.caller={subject:`The ${role}'s m\
odel (${model})`,keyVariable:apiKeyEnv}}async complete(request,call){return this.channel.send(call.priority,()=>this.traffic.ledger.charge(this.role,()=>this.post(request,call)))}async post(request,{clock,
prices}){const{value,ms}=await this.channel.lane.time(clock,signal=>this.dialect.post(this.client,this.fixed,request,cancelledBy(signal)).catch(error=>this.raise(failureOf(error,this.caller))));const failure=failureInBody(
value.data,this.caller);if(failure)this.raise(failure);const usage=(0,model_usage.k)((0,json.fK)(value.data,"usage"));const cost=usage&&await(0,model_prices.h)(usage,this.fixed.model,prices,this.client.
baseURL);const server=(0,json.fK)(value.data,"system_fingerprint");return{...this.dialect.read(value.data),server,usage,cost,ms,headers:value.response.headers}}raise(failure){if(failure instanceof errors.
HX&&this.mayStopRun)this.traffic.halt(failure);throw failure}}}),21921:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{N:()=>PromptTooLong,
S:()=>WholePrompt});var p_queue__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(57814);const SMALLEST_CONTEXT=256;const SMALLEST_DEFAULT_CONTEXT=2048;const MOST_CHARACTERS_PER_TOKEN=5.5;const SPARE=.25;
class PromptTooLong extends Error{}function looksLikeContextSize(tokens){return tokens===512||tokens%1024===0||tokens%1e3===0}function mayHaveBeenCut({server},characters,input,total){if(total<SMALLEST_CONTEXT)
return false;if(server==="fp_ollama"||characters/input>MOST_CHARACTERS_PER_TOKEN)return input>=SMALLEST_CONTEXT-1;const passesLimit=total>SMALLEST_DEFAULT_CONTEXT&&Math.floor(Math.log2(input))<Math.floor(
Math.log2(total));return passesLimit||looksLikeContextSize(input)||looksLikeContextSize(input+1)}function lengthened(request,tokens){const[first,...rest]=request.items;return{...request,items:[{...first,
content:`${"0 ".repeat(tokens)}
${first?.content}`},...rest]}}class WholePrompt{fits={characters:0,tokens:0};oneAtATime=new p_queue__WEBPACK_IMPORTED_MODULE_0__.Ay({concurrency:1});async check(request,completion,send){const{inputTokens:input=0,
outputTokens:output=0}=completion.usage??{};const characters=JSON.stringify(request.items).length;if(!mayHaveBeenCut(completion,characters,input,input+output))return;await this.oneAtATime.add(async()=>{
if(characters<=this.fits.characters&&input+output<=this.fits.tokens)return;const kept=await send(lengthened(request,output+Math.ceil(SPARE*input))).then(({usage})=>usage?.inputTokens??0,error=>{if(error instanceof
PromptTooLong)return Number.POSITIVE_INFINITY;throw error});if(kept<input+output){throw new Error(`The judge's server has room for ${Math.max(kept,input)} tokens, and dropped part of the prompt withou\
t saying so. Its verdict is not used. Give the model a longer context (for Ollama, set OLLAMA_CONTEXT_LENGTH).`)}this.fits.tokens=Math.max(this.fits.tokens,kept);this.fits.characters=Math.max(this.fits.
characters,characters*kept/input)})}}})};
