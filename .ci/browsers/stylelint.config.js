// Without these a page looks a little plainer, and nothing is lost.
const POLISH = [
  "at-rules.page",
  "at-rules.page.size",
  "properties.-webkit-tap-highlight-color",
  "properties.field-sizing",
  "properties.font-size-adjust",
  "properties.font-variant-emoji",
  "properties.resize",
  "properties.text-size-adjust",
  "properties.text-wrap",
];
// Each engine has its own name for these, and the styles give both.
const IN_PAIRS = [
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  // The first knows MDN's properties and selectors, the second Can I Use's units and nesting.
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: [...POLISH, ...IN_PAIRS], partialImplementation: true } },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      {
        // Polish again, by Can I Use's names.
        ignore: ["css-paged-media", "css-resize", "css-touch-action", "font-size-adjust"],
        ignorePartialSupport: true,
      },
    ],
    // Neither looks into these values.
    "declaration-property-value-disallowed-list": [
      {
        "align-content": ["center"], // Nothing on a block before iOS 17.4. Use flex or grid.
        content: [/\/\s*["']/], // Text for screen readers, after a slash.
        overflow: ["clip"],
        "text-decoration": [/\s/], // As a shorthand. Use its longhands.
      },
      { message: (property, value) => `iOS 15.4 ignores "${property}: ${value}"` },
    ],
    "function-disallowed-list": ["light-dark", "mod", "rem", "round"], // Too new for one or another.
  },
};
