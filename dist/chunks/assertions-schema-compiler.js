export const id=90;export const ids=[90];export const modules={60090:((__unused_webpack_module,__webpack_exports__,__webpack_require__)=>{__webpack_require__.r(__webpack_exports__);__webpack_require__.
d(__webpack_exports__,{compileSchema:()=>compileSchema});var ajv__WEBPACK_IMPORTED_MODULE_1__=__webpack_require__(42463);var ajv__WEBPACK_IMPORTED_MODULE_1___default=__webpack_require__.n(ajv__WEBPACK_IMPORTED_MODULE_1__);
var ajv_dist_2020_js__WEBPACK_IMPORTED_MODULE_2__=__webpack_require__(52210);var ajv_dist_2020_js__WEBPACK_IMPORTED_MODULE_2___default=__webpack_require__.n(ajv_dist_2020_js__WEBPACK_IMPORTED_MODULE_2__);
var ajv_formats_dist_formats_js__WEBPACK_IMPORTED_MODULE_0__=__webpack_require__(10779);function compileSchema(json){const schema=JSON.parse(json);const Validator=/draft-07/.test(schema.$schema)?ajv__WEBPACK_IMPORTED_MODULE_1__.
Ajv:ajv_dist_2020_js__WEBPACK_IMPORTED_MODULE_2__.Ajv2020;return new Validator({formats:ajv_formats_dist_formats_js__WEBPACK_IMPORTED_MODULE_0__.U9,strictTypes:false,strictTuples:false,logger:false}).
compile(schema)}})};
