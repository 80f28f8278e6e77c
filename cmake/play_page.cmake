# Joins the files of the page on which a guest plays into one C++ string, without Node.
# usage: cmake -DSOURCE=src/render/play -DOUTPUT=FILE -P cmake/play_page.cmake
#
# The modules come to share one scope, so their private names must differ. @ADDRESS@ is left for ldb
# to fill in.
cmake_minimum_required(VERSION 3.22)

# Each comes after those that it imports.
set(modules rules draft fragment reply memory geometry shapes board replay marks input words table
    dom receipt answers page)

set(script "")
foreach(module IN LISTS modules)
    file(READ "${SOURCE}/${module}.js" text)
    string(APPEND script "\n${text}")
endforeach()
string(REGEX REPLACE "\nimport {[^}]*} from \"[^\"]*\";" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")
# Comments and indentation are a third of the source.
string(REGEX REPLACE "/\\*\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" script "${script}")
string(REGEX REPLACE "\n *//[^\n]*" "" script "${script}")
string(REGEX REPLACE "\n[ \n]+" "\n" script "${script}")

file(READ "${SOURCE}/page.css" page_style)
file(READ "${SOURCE}/board.css" board_style)
file(READ "${SOURCE}/page.html" page)
string(REPLACE "@STYLE@" "${page_style}${board_style}" page "${page}")
string(REPLACE "@SCRIPT@" "${script}" page "${page}")
file(WRITE "${OUTPUT}" "R\"page(${page})page\"\n")
