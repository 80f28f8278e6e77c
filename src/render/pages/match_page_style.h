// The style sheet of a match's page.
#pragma once

#include <string_view>

namespace ldb::render {

inline constexpr std::string_view kMatchPageStyle = R"css(
:root{color-scheme:light dark;--page:#f6f2e9;--card:#fffdf8;--ink:#25211b;--faint:#6b6357;
--line:#ddd5c4;--best:#1f6a94;--bad:#a3392b;--made:#f8e5df}
@media(prefers-color-scheme:dark){:root{--page:#15181b;--card:#1e2328;--ink:#ebe7dd;--faint:#a3a7ac;
--line:#39414a;--best:#7cc4ee;--bad:#f0a092;--made:#3b2623}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.45 system-ui,sans-serif;
-webkit-text-size-adjust:100%;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
header{background:#26303a;color:#f7f1df;padding:1.2rem 0}
header>*,main,footer{max-width:62rem;margin:0 auto;padding:0 .8rem}
h1{font:700 clamp(1.5rem,5.5vw,2.3rem)/1.2 Georgia,serif}
h2{font:700 1.35rem Georgia,serif;margin:2rem 0 .2rem}
h3{font-size:1.05rem;margin:0}
p{margin:.3rem 0}
.note,footer{color:var(--faint);font-size:.85rem}
footer{padding-block:2rem}
.card{background:var(--card);border:1px solid var(--line);border-radius:.6rem;padding:.7rem;
margin:.8rem 0;break-inside:avoid}
svg{display:block;width:100%;height:auto}
article{display:grid;gap:.8rem;align-items:start;grid-template-columns:minmax(0,1fr)}
@media(min-width:46rem){article{grid-template-columns:repeat(2,minmax(0,1fr));gap:1.2rem}}
table{border-collapse:collapse;width:100%;table-layout:fixed}
th,td{padding:.3rem .25rem;text-align:right}
th:first-child{text-align:left;font-weight:400;width:28%}
thead th{font-weight:600}
tbody tr{border-top:1px solid var(--line)}
table{font-size:min(1rem,3.7vw)}
article table{margin:.5rem 0;font-size:min(.85rem,3.1vw);table-layout:auto}
article thead th{color:var(--faint);font-size:.9em}
article th:first-child{width:auto;overflow-wrap:normal}
article td,article thead th{white-space:nowrap}
article tbody tr:first-child>*{color:var(--best);font-weight:700}
.made{background:var(--made)}
.blunder{color:var(--bad)}
i{display:inline-block;width:.75em;height:.75em;border-radius:50%;margin-right:.35em;
border:1px solid #0007;background:#ee5a4f}
i.second{background:#f7f1df}
.graph{height:9rem;background:#f7f1df;border-radius:.3rem;overflow:visible}
)css";

}  // namespace ldb::render
