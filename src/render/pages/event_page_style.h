// The style sheet that each published page carries.
#pragma once

#include <string_view>

namespace ldb::render {

inline constexpr std::string_view kPageStyle = R"css(
:root{color-scheme:light dark;--page:#f6f2e9;--card:#fffdf8;--ink:#25211b;--faint:#6b6357;
--line:#ddd5c4;--felt:#17453a;--gold:#e9c46a;--won:#1a6b47;--lost:#a3392b;--won-bg:#ddefe0;
--lost-bg:#f8e5df}
@media(prefers-color-scheme:dark){:root{--page:#151816;--card:#1e2320;--ink:#ebe7dd;--faint:#a3a79e;
--line:#39413b;--felt:#12352d;--won:#7fd6a6;--lost:#f0a092;--won-bg:#1d3a2b;--lost-bg:#3b2623}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.45 system-ui,sans-serif;
-webkit-text-size-adjust:100%;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
header{background:var(--felt);color:#f6f2e9}
header>div,main,footer{max-width:60rem;margin:auto;padding:0 1rem}
.points{display:block;width:100%;height:26px;fill:var(--gold);opacity:.3}
h1{font:700 clamp(1.7rem,6vw,2.5rem)/1.15 Georgia,serif;margin:1.1rem 0 .4rem}
header p{margin:.2rem 0;color:#cfdcd3}
header .state{color:var(--gold);font-weight:600;font-size:1.1rem}
nav{display:flex;gap:.25rem;margin-top:1rem}
nav a{padding:.6rem .85rem;border-radius:.5rem .5rem 0 0;color:inherit;text-decoration:none;
white-space:nowrap}
nav a:hover{text-decoration:underline}
nav a[aria-current]{background:var(--page);color:var(--ink);font-weight:600}
h2{font:700 1.3rem Georgia,serif;margin:1.7rem 0 .7rem}
.note,footer,small{color:var(--faint);font-size:.85rem;font-weight:400}
footer{padding-block:2rem}
.card,.table{background:var(--card);border:1px solid var(--line);border-radius:.5rem}
.scroll{overflow-x:auto}
table{border-collapse:separate;border-spacing:0;width:100%}
th,td{padding:.5rem clamp(.3rem,1.4vw,.9rem);text-align:right;white-space:nowrap}
thead th{color:var(--faint);font-size:.75rem;font-weight:600}
tbody th,tbody td{border-top:1px solid var(--line)}
tbody th{font-weight:500}
.name{text-align:left;white-space:normal;width:100%}
.place{color:var(--faint);text-align:left;padding-left:.7rem}
.first>*{background:var(--won-bg);font-weight:700}
.gone{color:var(--faint)}
tr>:last-child{padding-right:max(.7rem,min(1.4vw,.9rem))}
.spread{width:max-content;min-width:100%;max-width:calc(100vw - 3rem);position:relative;left:50%;
transform:translateX(-50%)}
.fit{width:fit-content;max-width:100%}
.cross{width:auto;font-size:.8rem}
.cross td,.cross thead th{text-align:center;padding:.4rem .15rem;min-width:2.2rem;
border-left:1px solid var(--line)}
.cross tr>:first-child{position:sticky;left:0;background:var(--card);text-align:left;
border-left:0;padding:.4rem .6rem;max-width:min(12rem,42vw);overflow:hidden;text-overflow:ellipsis;
box-shadow:1px 0 var(--line)}
.cross small{display:inline-block;min-width:1.5em}
.cross .won{background:var(--won-bg);color:var(--won);font-weight:700}
.cross .lost{background:var(--lost-bg);color:var(--lost)}
.cross .open{color:var(--faint);font-style:italic}
.cross .self{background:var(--line)}
.grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,16rem),1fr));gap:.6rem}
.table{padding:.35rem .7rem}
.seat{display:flex;gap:.6rem;align-items:baseline;justify-content:space-between}
.seat>:first-child{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.seat>b{font-weight:inherit;white-space:nowrap}
.seat.won{font-weight:700}
.seat.won>b,.up{color:var(--won)}
.down{color:var(--lost)}
.seat.lost,.seat.empty{color:var(--faint)}
.bracket{display:flex;font-size:.9rem}
.bracket section{display:flex;flex-direction:column;flex:1 0 auto;width:13.5rem;max-width:19rem}
.bracket section:first-child:nth-last-child(2),
.bracket section:nth-child(2):last-child{width:min(13.5rem,50vw - 1.5rem)}
.bracket h3{margin:0 0 .4rem;color:var(--faint);font-size:.8rem}
.bracket small{font-size:.75rem}
.bracket .seat small{display:inline-block;min-width:1.3em}
.slot{flex:1 0 4rem;display:flex;align-items:center;position:relative;padding-right:1rem}
.slot .table{width:100%;padding:.3rem .5rem}
.slot:before,.slot:after{content:"";position:absolute;width:.5rem;border:0 solid var(--faint)}
.slot:after{right:.5rem;height:50%;border-right-width:1px}
.slot:nth-of-type(odd):after{top:50%;border-top-width:1px}
.slot:nth-of-type(even):after{top:0;border-bottom-width:1px}
section+section .slot:before{left:-.5rem;top:50%;border-top-width:1px}
section:last-child .slot{padding:0}
section:last-child .slot:after{display:none}
figure{margin:0;padding:.6rem .8rem}
figure .seat{font-weight:600}
.graph{display:block;width:100%;height:auto;margin-top:.3rem}
.graph line{stroke:var(--line)}
.graph .par{stroke:var(--faint);stroke-dasharray:2 4}
.graph text{fill:var(--faint);font-size:10px}
.graph polyline{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}
.graph circle{fill:currentColor}
@media(max-width:30rem){.wide{display:none}}
@media print{nav{display:none}header,header p,header .state{background:none;color:#000}}
)css";

}  // namespace ldb::render
