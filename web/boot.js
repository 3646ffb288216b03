// A page opened from a file cannot fetch modules, so it carries them as text and maps their names
// to data URLs. This runs while the rest of the page, the functions' data, is still being read.
{
  /** @type {Record<string, string>} */
  const sources = JSON.parse(document.getElementById("modules")?.textContent ?? "");
  const imports = Object.entries(sources).map(([path, source]) => [
    `#${path}`,
    `data:text/javascript,${encodeURIComponent(`${source}\n//# sourceURL=${path}`)}`,
  ]);
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  document.head.append(map);
  // Otherwise each level of imports would wait for its turn behind the parser.
  for (const [, href] of imports)
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "modulepreload", href }),
    );
  import("#web/main.js");
}
