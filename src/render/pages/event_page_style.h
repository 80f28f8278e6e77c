// The style sheet that each published page carries.
#pragma once

#include <string_view>

namespace ldb::render {

inline constexpr std::string_view kPageStyle = R"css(
:root{color-scheme:light dark;--page:#f6f2e9;--card:#fffdf8;--ink:#25211b;--faint:#6b6357;
--line:#ddd5c4;--felt:#17453a;--gold:#e9c46a;--won:#1a6b47;--lost:#a3392b;--won-bg:#ddefe0;
--lost-bg:#f8e5df;--live:#855a00;--mark:#fbf0cf}
@media(prefers-color-scheme:dark){:root{--page:#151816;--card:#1e2320;--ink:#ebe7dd;--faint:#a3a79e;
--line:#39413b;--felt:#12352d;--won:#7fd6a6;--lost:#f0a092;--won-bg:#1d3a2b;--lost-bg:#3b2623;
--live:#e9c46a;--mark:#353019}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.45 system-ui,sans-serif;
-webkit-text-size-adjust:100%;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
a{color:inherit;text-decoration:none}
a:hover,p a{text-decoration:underline}
header{background:var(--felt);color:#f6f2e9}
header>div,main,footer{max-width:60rem;margin:auto;padding:0 1rem}
.points{display:block;width:100%;height:26px;fill:var(--gold);opacity:.3}
h1{font:700 clamp(1.7rem,6vw,2.5rem)/1.15 Georgia,serif;margin:1.1rem 0 .4rem}
header p{margin:.2rem 0;color:#cfdcd3;font-size:clamp(.875rem,3vw,1rem)}
.back{display:inline-block;padding:.6rem .6rem .6rem 0;color:#cfdcd3}
.back+h1{margin-top:0}
.front header{padding-bottom:1rem}
header .state{color:var(--gold);font-weight:600;font-size:1.1rem}
nav{display:flex;margin-top:.8rem}
nav a{padding:.65rem clamp(.5rem,2.7vw,.95rem);border-radius:.5rem .5rem 0 0;white-space:nowrap}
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
.name a{display:block;margin:-.5rem 0;padding:.7rem 0}
.name a,.more a{text-decoration:underline dotted var(--faint) 1px;text-underline-offset:.25em}
.short{display:none;text-decoration:none}
.more{display:none}
tbody:target{background:var(--mark);scroll-margin-top:20vh}
tbody:target .name{font-weight:700}
tbody:target .more{display:table-row}
.more td{border:0;padding:0 .7rem .5rem;text-align:left;white-space:normal;font-size:.9rem}
.more .seat{border-top:1px solid var(--line);padding:.4rem 0;align-items:end;font-weight:400}
.more .seat>span{white-space:normal;color:var(--ink)}
.more .seat small{display:block;font-size:.75rem}
.more .lost>b{color:var(--lost)}
.more p{margin:.4rem 0 0}
.note>summary{padding:.5rem 0}
.hint{margin:-.4rem 0 .6rem}
.shortcuts{display:flex;flex-wrap:wrap;gap:.4rem;margin:1rem 0 -.4rem;font-size:.875rem}
.shortcuts>*{background:var(--card);border:1px solid var(--line);border-radius:1.4rem}
.shortcuts>a,summary{padding:.65rem .75rem;cursor:pointer}
.shortcuts [open]{width:100%}
.shortcuts div{columns:7.5rem;padding:0 .9rem .7rem}
.shortcuts div a{display:block;padding:.5rem 0;break-inside:avoid}
.live{list-style:none;margin:0;padding:0;font-size:.9rem}
.live.grid{gap:.35rem .6rem}
.live li{display:grid;grid-template-columns:1fr auto 1fr;gap:.6rem;align-items:center;
padding:0 .7rem;background:var(--card);border:1px solid var(--line);border-radius:.5rem}
.live a{padding:.55rem 0}
.live a:first-child{text-align:right}
.live b,.seat.open>b,.playing{color:var(--live);font-weight:700}
.place{color:var(--faint);text-align:left;padding-left:.7rem}
.first>*{background:var(--won-bg);font-weight:700}
.card>table{border-radius:.5rem;overflow:hidden}
.card>.cross{overflow:visible}
.gone{color:var(--faint)}
tr>:last-child{padding-right:max(.7rem,min(1.4vw,.9rem))}
.spread{width:max-content;min-width:100%;max-width:calc(100vw - 3rem);position:relative;left:50%;
transform:translateX(-50%)}
.fit{width:fit-content;max-width:100%}
.cross{width:auto;font-size:.8rem}
.cross td,.cross thead th{text-align:center;padding:.4rem 1px;min-width:2.1rem;
white-space:normal;overflow-wrap:normal;border-left:1px solid var(--line)}
.cross tr>:first-child{position:sticky;left:0;background:var(--card);text-align:left;
border-left:0;padding:.4rem .3rem;box-shadow:1px 0 var(--line)}
.cross tr>:last-child{padding-right:1px}
.cross th div{max-width:clamp(4.3rem,100vw - 2.8rem - var(--cells),11rem);overflow:hidden;
text-overflow:ellipsis}
@media(max-width:30rem){.cross{font-size:.7rem}.cross th small{min-width:0;font-size:inherit}}
@media(min-width:60rem){.cross td{white-space:nowrap}.cross th div{max-width:11rem}}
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
.bracket section{display:flex;flex-direction:column;flex:1 1 auto;width:13.5rem;min-width:0;
max-width:19rem}
.bracket .table>small{display:block}
.bracket .table{position:relative;z-index:1}
#final{scroll-margin-top:40vh}
#final .table{border-color:var(--live);box-shadow:0 0 0 1px var(--live)}
.bracket small{font-size:.75rem}
.bracket .seat small{display:inline-block;min-width:1.3em}
.slot{flex:1 0 5rem;display:flex;align-items:center;position:relative;padding-right:1rem}
.slot .table{width:100%;padding:.25rem .5rem}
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
.actions{display:flex;flex-wrap:wrap;gap:.6rem;margin:1.2rem 0 .6rem}
.actions a{flex:1 1 auto;max-width:20rem;padding:.7rem;border:2px solid var(--won);
border-radius:.5rem;color:var(--won);font-weight:700;text-align:center}
.actions a:first-child{background:var(--won);color:var(--card)}
.front .grid>a{display:block;padding:.7rem .8rem;text-decoration:none}
.front .grid>a:hover{border-color:var(--faint)}
h3{font:700 1.15rem Georgia,serif;margin:0}
h3:after{content:" ›";color:var(--faint)}
.front .grid p{margin:.1rem 0 .3rem}
.front .seat>b{color:var(--faint);font-size:.85rem}
.front .seat small{display:inline-block;min-width:1.5em}
@media(max-width:30rem){.wide{display:none}.short{display:inline}table{font-size:.9rem}
.name~*{padding-left:.45rem}
td:nth-last-child(2):has(+.wide),th:nth-last-child(2):has(+.wide){padding-right:.7rem}}
@media print{nav,.back,.shortcuts,.hint{display:none}header,header p,header .state{background:none;color:#000}}
)css";

}  // namespace ldb::render
