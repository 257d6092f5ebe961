export const id=4847;export const ids=[4847];export const modules={4847:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.d(__webpack_exports__,{X:()=>agentNamed,
destinationIn:()=>destinationIn});var node_path__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(76760);var node_path__WEBPACK_IMPORTED_MODULE_0___default=__webpack_require__.n(node_path__WEBPACK_IMPORTED_MODULE_0__);
var _common_errors_js__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(71922);var _common_text_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(62450);var _project_layout_js__WEBPACK_IMPORTED_MODULE_3__=__webpack_require__(
96547);function agentNamed({project,problems},name){const agent=project.agents.find(one=>one.name===name);if(agent)return agent;const names=project.agents.map(one=>one.name);const unread=problems.filter(
({file})=>(0,_project_layout_js__WEBPACK_IMPORTED_MODULE_3__.sL)(file)&&!project.agents.some(one=>one.file===file));if(unread.length>0)throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.j1(unread);
throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.eb(`There is no agent "${name}". ${(0,_common_text_js__WEBPACK_IMPORTED_MODULE_2__.au)(name,names)}`)}function destinationIn(workspace,agentName,written){
const agent=agentNamed(workspace,agentName);const name=written.replace(/\.ya?ml$/,"");const existing=workspace.tree.visible.find(file=>(0,_project_layout_js__WEBPACK_IMPORTED_MODULE_3__.Re)(agent.folder,
file)&&(0,_project_layout_js__WEBPACK_IMPORTED_MODULE_3__.Qx)(file)===name);if(!existing&&!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,99}$/u.test(name))throw new _common_errors_js__WEBPACK_IMPORTED_MODULE_1__.
eb(`"${name}" cannot name a new suite. Use letters, digits, dots and dashes.`);return{workspace,agent,name,file:existing??node_path__WEBPACK_IMPORTED_MODULE_0__.posix.join((0,_project_layout_js__WEBPACK_IMPORTED_MODULE_3__.
y0)(agent.folder),`${name}.yaml`)}}})};
