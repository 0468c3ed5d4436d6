package site

import (
	"bytes"
	"cmp"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/fileio"
)

// picturePolicy lets an SVG style itself, and do nothing else.
const picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

// orderPrefix is the number by which a page's file is put in its place in the menu.
var orderPrefix = regexp.MustCompile(`^\d{1,2}[-_. ]+`)

// pageName returns a page's name in addresses: pages/2-code-of-conduct.md is code-of-conduct.
func pageName(file string) string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return cmp.Or(orderPrefix.ReplaceAllString(stem, ""), stem)
}

func pageLink(file string) link {
	name := pageName(file)
	words := strings.NewReplacer("-", " ", "_", " ").Replace(name)
	first, size := utf8.DecodeRuneInString(words)
	return link{string(unicode.ToUpper(first)) + words[size:], "/pages/" + url.PathEscape(name)}
}

func pageLinks(files []string) (links []link) {
	for _, file := range files {
		links = append(links, pageLink(file))
	}
	return links
}

// ownPage shows one of the organiser's pages or pictures. A page also goes by its file's name, as in a link from another.
func (s *site) ownPage(v *visit) error {
	published, name := s.Contest.Published(), v.PathValue("name")
	for _, file := range published.Pages {
		if strings.EqualFold(name, pageName(file)) || name == path.Base(file) {
			return s.showMarkdown(v, file)
		}
	}
	return s.picture(v, published.Pictures, name)
}

func (s *site) showMarkdown(v *visit, file string) error {
	source, err := fileio.ReadText(s.inDataFolder(file))
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := markdown.Convert(source, &html); err != nil {
		return err
	}
	to := pageLink(file)
	return s.render(v, page{Template: "own", Section: to.URL, Title: to.Title, Data: template.HTML(html.String())})
}

func (s *site) logo(v *visit) error {
	logo := s.Contest.Published().Logo
	if logo == "" {
		return errNoPage
	}
	return s.picture(v, []string{logo}, logo)
}

func (s *site) picture(v *visit, among []string, name string) error {
	file, err := s.listed(among, name)
	if err != nil {
		return err
	}
	return v.serveFile(file, func() {
		v.w.Header().Set("Content-Security-Policy", picturePolicy)
		v.w.Header().Set("Cache-Control", "no-cache")
	})
}
