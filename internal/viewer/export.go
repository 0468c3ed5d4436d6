package viewer

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"path"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

// modulePrefix stands for the assets' address in an exported page, where a module has no folder to import from.
const modulePrefix = "bout/"

// Export writes a replay as one page that needs no server, from a reader that has read only its header.
func (v *Viewer) Export(w io.Writer, reader *replay.Reader) error {
	var file bytes.Buffer
	if err := reader.Repack(&file); err != nil {
		return err
	}
	name := reader.Header.Game
	config, err := v.inlineConfig(name, fileName(&reader.Header), file.Bytes())
	if err != nil {
		return err
	}
	config.Download = dataURL("application/octet-stream", file.Bytes())
	head, err := v.inlineHead(name)
	if err != nil {
		return err
	}
	return pages.ExecuteTemplate(w, "viewer.html", page{Title: name, Head: head, Config: config})
}

// inlineConfig holds a replay's frames, for a page that can fetch nothing.
func (v *Viewer) inlineConfig(game, name string, file []byte) (matchConfig, error) {
	packed, err := v.packLines(context.Background(), Replay{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(file)), nil }})
	config := matchConfig{Frames: dataURL("application/gzip", packed), Games: map[string]gameInfo{}, Name: name, File: plain.ShellWord(name), Remote: true}
	if info, ok := v.games[game]; ok {
		info.Renderer = strings.Replace(info.Renderer, "./", modulePrefix, 1)
		config.Games[game] = info
	}
	return config, err
}

// fileName names a replay that has no name of its own.
func fileName(header *replay.Header) string {
	return fmt.Sprintf("%s-%d%s", header.Game, header.Seed, replay.Extension)
}

// importMap holds the modules that show a game.
func (v *Viewer) importMap(game string) ([]byte, error) {
	modules := map[string]string{}
	for name, module := range v.assets {
		// The modules of a seat's page are of no use without a server.
		if path.Ext(name) == ".js" && (path.Dir(name) == "." && !strings.HasPrefix(name, "hand") || strings.HasPrefix(name, gameFolder(game))) {
			source := relink(name, module.content, func(imported string) string { return modulePrefix + imported })
			// Without its name, a stack trace would quote the whole module.
			source = append(source, "\n//# sourceURL="+name+"\n"...)
			modules[modulePrefix+name] = dataURL("text/javascript", source)
		}
	}
	return json.Marshal(map[string]any{"imports": modules})
}

// inlineHead holds the styles and the modules, under a policy that allows just those.
func (v *Viewer) inlineHead(game string) (template.HTML, error) {
	importMap, err := v.importMap(game)
	if err != nil {
		return "", err
	}
	// A browser reads CRLF as LF before it checks a hash.
	style := strings.ReplaceAll(string(v.assets["bout.css"].content)+string(v.assets["viewer.css"].content), "\r\n", "\n")
	const start = `import "` + modulePrefix + `main.js";`
	policy := fmt.Sprintf("%s; script-src data: %s %s; style-src %s; connect-src data:",
		basePolicy, hashSource(string(importMap)), hashSource(start), hashSource(style))
	return template.HTML(fmt.Sprintf(`<meta http-equiv="Content-Security-Policy" content="%s">
<style>%s</style>
<script type="importmap">%s</script>
<script type="module">%s</script>`, policy, style, importMap, start)), nil
}

func dataURL(contentType string, content []byte) string {
	return "data:" + contentType + ";base64," + base64.StdEncoding.EncodeToString(content)
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
