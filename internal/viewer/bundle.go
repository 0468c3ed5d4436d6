package viewer

import (
	"fmt"
	"html/template"
	"io"
	"slices"

	json "github.com/go-json-experiment/json/v1"
)

// Bundle writes many replays of one game as pages that need no server, and share the viewer's code.
type Bundle struct {
	// Files are the shared ones, by name.
	Files map[string][]byte

	viewer       *Viewer
	game, policy string
}

// A page from file:// may load a classic script but no module, so this one brings the modules with it.
const bundleLoader = `{
  const map = Object.assign(document.createElement("script"), { type: "importmap" });
  const text = %s;
  map.textContent = globalThis.trustedTypes?.createPolicy("bout", { createScript: () => text }).createScript("") ?? text;
  document.head.append(map);
  import("` + modulePrefix + `main.js");
}
`

// Bundle returns a bundle for a game's replays.
func (v *Viewer) Bundle(game string) (*Bundle, error) {
	importMap, err := v.importMap(game)
	if err != nil {
		return nil, err
	}
	quoted, err := json.Marshal(string(importMap))
	return &Bundle{
		Files: map[string][]byte{
			"viewer.js":  fmt.Appendf(nil, bundleLoader, quoted),
			"viewer.css": slices.Concat(v.assets["bout.css"].content, v.assets["viewer.css"].content),
		},
		viewer: v, game: game,
		policy: fmt.Sprintf("%s; script-src 'self' file: data: %s; style-src 'self' file:; connect-src data:", basePolicy, hashSource(string(importMap))),
	}, err
}

// WritePage writes the page of a replay's file, which the page expects beside it under match.Name.
// match.Assets is the address of the bundle's Files, and match.Open is not used.
func (b *Bundle) WritePage(w io.Writer, match Replay, file []byte) error {
	config, err := b.viewer.inlineConfig(b.game, match.Name, file)
	if err != nil {
		return err
	}
	config.Download = match.Name
	head := fmt.Sprintf(`<meta http-equiv="Content-Security-Policy" content="%s">
<link rel="stylesheet" href="%[2]sviewer.css">
<script defer src="%[2]sviewer.js"></script>`, b.policy, template.HTMLEscapeString(match.Assets))
	return pages.ExecuteTemplate(w, "viewer.html", page{Title: match.Name, Back: match.Back, Head: template.HTML(head), Config: config})
}
