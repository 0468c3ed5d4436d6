package viewer

import "html/template"

var pages = template.Must(template.ParseFS(files, "*.html"))

type page struct {
	Title  string
	Head   template.HTML
	Config pageConfig
}

// pageConfig is the Config of viewer.js.
type pageConfig struct {
	Frames string              `json:"frames"`
	Games  map[string]gameInfo `json:"games"`
}
