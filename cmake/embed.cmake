# A script: writes OUTPUT, the C source of embedded_files for FILES, which are relative to ROOT.
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${index}[] = {\n${bytes}0};\n")
  string(APPEND rows "  {\"${path}\", {(const char *)file${index}, sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded.h\"\n\n${arrays}\n"
     "const EmbeddedFile embedded_files[] = {\n${rows}  {0}};\n")
