package datadir

import (
	"os"
	"path"
	"slices"
	"strings"
)

const (
	pagesFolder     = "pages"
	downloadsFolder = "downloads"
)

var pictureExtensions = []string{".svg", ".png", ".webp", ".jpg", ".jpeg", ".gif"}

// Published is what the organiser has put in the folder for everyone to see, by name within the folder.
type Published struct {
	// Logo may be "".
	Logo string
	// Pages are in Markdown, and Pictures lie beside them.
	Pages, Pictures []string
}

// Files lists them all.
func (p Published) Files() []string {
	all := slices.Concat(p.Pages, p.Pictures)
	if p.Logo != "" {
		all = append(all, p.Logo)
	}
	return all
}

// Published reads the folder each time, so that a change needs no restart.
func (d *Dir) Published() (p Published) {
	for _, name := range d.files(".", func(name string) bool { return strings.HasPrefix(strings.ToLower(name), "logo.") && isPicture(name) }) {
		p.Logo = name
	}
	for _, name := range d.files(pagesFolder, func(string) bool { return true }) {
		if strings.EqualFold(path.Ext(name), ".md") {
			p.Pages = append(p.Pages, name)
		} else if isPicture(name) {
			p.Pictures = append(p.Pictures, name)
		}
	}
	return p
}

// Programs lists the builds of the program that the organiser gives out, by name within the folder.
func (d *Dir) Programs() []string { return d.files(downloadsFolder, func(string) bool { return true }) }

func isPicture(name string) bool {
	return slices.Contains(pictureExtensions, strings.ToLower(path.Ext(name)))
}

// files lists a subfolder's regular files in order of name, but for the hidden ones that editors and file managers leave.
func (d *Dir) files(folder string, wanted func(name string) bool) (names []string) {
	entries, _ := os.ReadDir(d.Path(folder)) // Most contests have no such folder.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || !wanted(entry.Name()) {
			continue
		}
		name := path.Join(folder, entry.Name())
		if info, err := os.Stat(d.Path(name)); err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
	}
	return names
}
