export const id=3002;export const ids=[3002];export const modules={83002:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{BLAME_WORDS:()=>BLAME_WORDS,DISCLAIMER:()=>DISCLAIMER,STALE_PATCH:()=>STALE_PATCH,analysisMarkdown:()=>analysisMarkdown,analysisText:()=>analysisText,omittedNote:()=>omittedNote});
var _common_text_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(62450);var _markdown_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(54285);var _plain_text_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(
6676);const BLAME_WORDS={agent:"The agent looks wrong",test:"The test looks wrong",unclear:"It is unclear whether the agent or the test is wrong"};const DISCLAIMER="A suggestion from a model. It chang\
es no verdict and no file.";const STALE_PATCH="This patch does not apply as it is.";const MOST_GROUPS=4;const LONGEST_TEXT=400;const LONGEST_PATCH=1500;function omittedNote({omitted}){return omitted>0&&
`${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.LS)(omitted,"more failure")} not analysed.`}function analysisMarkdown(analysis){const{groups}=analysis;if(groups.length===0)return"";const sections=groups.
slice(0,MOST_GROUPS).map(({blame,cases,cause,fix,patch,patchApplies})=>(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.Bv)(`**${BLAME_WORDS[blame]}:** ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.XT)(
cases.map(key=>(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.aY)(key,80)))}`,`Why: ${(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.zo)(cause,LONGEST_TEXT)}<br>Fix: ${(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.
zo)(fix,LONGEST_TEXT)}`,patch&&(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.OF)((0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.$Q)(patch.trimEnd(),LONGEST_PATCH),"diff"),patch&&(!patchApplies||patch.
length>LONGEST_PATCH)&&STALE_PATCH));const further=groups.length>MOST_GROUPS&&`\`greenroom analyze\` shows ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.LS)(groups.length-MOST_GROUPS,"more cause")}\
.`;return(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.AU)(`\u{1F4A1} Suggestion: ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.LS)(groups.length,"likely cause")}`,(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.
Bv)(`*${DISCLAIMER}*`,...sections,further,omittedNote(analysis)))}function analysisText(analysis){if(analysis.groups.length===0)return"No case failed, so there is nothing to analyse.";const sections=analysis.
groups.map(({blame,cases,cause,fix,patch,patchApplies})=>(0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.Bv)(`${BLAME_WORDS[blame]}: ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_0__.XT)(cases,10)}
  Why: ${cause}
  Fix: ${fix}`,patch?.trimEnd(),patch&&(patchApplies?'To try it, give the patch to "git apply --recount".':STALE_PATCH)));return(0,_plain_text_js__WEBPACK_IMPORTED_MODULE_2__.sN)((0,_markdown_js__WEBPACK_IMPORTED_MODULE_1__.
Bv)(DISCLAIMER,...sections,omittedNote(analysis)))}})};
