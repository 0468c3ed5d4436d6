package viewer

import (
	"bytes"
	"fmt"
	"html/template"
	"net/http"

	"github.com/bout-arena/bout/internal/text/program"
)

// icon is two seats' shapes.
var icon = template.URL(dataURL("image/svg+xml", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">`+
	`<circle cx="11" cy="11" r="10" fill="#2f93dd"/><path d="M20 8l12 12-12 12L8 20z" fill="#f08424"/></svg>`)))

var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"icon":    func() template.URL { return icon },
	"program": program.Name,
}).ParseFS(files, "*.html"))

type page struct {
	Title, Back string
	Head        template.HTML
	// Config is given to the page's script as JSON.
	Config any
}

// matchConfig is the Config of viewer.js.
type matchConfig struct {
	Frames    string              `json:"frames"`
	Live      bool                `json:"live,omitempty"`
	Projector bool                `json:"projector,omitempty"`
	File      string              `json:"file,omitempty"`
	Bots      []string            `json:"bots,omitempty"`
	Remote    bool                `json:"remote,omitempty"`
	Name      string              `json:"name,omitempty"`
	Save      string              `json:"save,omitempty"`
	List      string              `json:"list,omitempty"`
	Watched   string              `json:"watched,omitempty"`
	Download  string              `json:"download,omitempty"`
	TakeOver  bool                `json:"takeOver,omitempty"`
	Games     map[string]gameInfo `json:"games"`
	// Folders has what stands in a command for each game that is a folder, by its name.
	Folders map[string]string `json:"folders,omitempty"`
}

// linkedHead loads a script and its stylesheet from the assets' address.
func linkedHead(assets, script, stylesheet string) template.HTML {
	return template.HTML(fmt.Sprintf(`<link rel="stylesheet" href="%[1]sbout.css">
<link rel="stylesheet" href="%[1]s%[2]s">
<script type="module" src="%[1]s%[3]s"></script>`, template.HTMLEscapeString(assets), stylesheet, script))
}

func servePage(w http.ResponseWriter, name string, p page) {
	var text bytes.Buffer
	if err := pages.ExecuteTemplate(&text, name, p); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	setHeaders(w, "text/html; charset=utf-8")
	_, _ = text.WriteTo(w) // A browser that has gone needs no answer.
}
