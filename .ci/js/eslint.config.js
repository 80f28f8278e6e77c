import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        // What Safari 15 reads.
        languageOptions: { ecmaVersion: 2021 },
        rules: {
            // TypeScript knows the browser's names, and checks this.
            "no-undef": "off",
            "eqeqeq": "error",
            "max-len": ["error", 100],
            "max-lines-per-function": ["error", 50],
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-properties": ["error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) =>
                    ({ property, message: "A link's text must stay text." }))],
        },
    },
];
