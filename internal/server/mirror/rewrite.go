package mirror

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bout-arena/bout/internal/api"
)

func attribute(n *html.Node, names ...string) *html.Attribute {
	if at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return slices.Contains(names, a.Key) }); at >= 0 {
		return &n.Attr[at]
	}
	return nil
}

// parse leaves out what needs a server: forms, and whatever a template has marked with data-online.
func (p *page) parse() (*html.Node, error) {
	root, err := html.Parse(bytes.NewReader(p.html))
	if err != nil {
		return nil, err
	}
	for _, n := range slices.Collect(root.Descendants()) {
		if n.DataAtom == atom.Form || attribute(n, "data-online") != nil {
			n.Parent.RemoveChild(n)
		}
	}
	return root, nil
}

// target returns an element's link and where on the site it leads, or nil if that is elsewhere or within the page.
func (p *page) target(n *html.Node) (*html.Attribute, *url.URL) {
	link := attribute(n, "href", "src")
	if link == nil || link.Val == "" || link.Val[0] == '#' {
		return nil, nil
	}
	to, err := p.address.Parse(link.Val)
	if err != nil || to.Scheme != "" || to.Host != "" {
		return nil, nil
	}
	return link, to
}

// links lists those within the site, and fills in watched.
func (p *page) links() (links []*url.URL, _ error) {
	root, err := p.parse()
	if err != nil {
		return nil, err
	}
	for n := range root.Descendants() {
		if _, to := p.target(n); to != nil {
			if found := watchPath.FindStringSubmatch(key(to)); found == nil {
				links = append(links, to)
			} else if id, err := api.ParseMatchID(found[1]); err == nil {
				p.watched = append(p.watched, id)
			}
		}
	}
	return links, nil
}

// rewrite makes a page's links relative, and takes away those that lead out of the copy.
func (e *export) rewrite(p *page) ([]byte, error) {
	root, err := p.parse()
	if err != nil {
		return nil, err
	}
	up := strings.Repeat("../", strings.Count(p.file, "/"))
	for _, n := range slices.Collect(root.Descendants()) {
		switch n.DataAtom {
		case atom.Body:
			n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "data-refresh" })
		case atom.Script:
			n.Attr = append(slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "type" }), html.Attribute{Key: "defer"})
		case atom.Footer:
			note := &html.Node{Type: html.ElementNode, Data: "span", DataAtom: atom.Span}
			note.AppendChild(&html.Node{Type: html.TextNode, Data: "An archive, made on " + e.at.Format("2 January 2006")})
			n.InsertBefore(note, n.FirstChild)
		}
		if link, to := p.target(n); link == nil {
			continue
		} else if file := e.files[key(to)]; file != "" {
			link.Val = (&url.URL{Path: up + file, Fragment: to.Fragment}).String()
		} else {
			unlink(n)
		}
	}
	var text bytes.Buffer
	err = html.Render(&text, root)
	return text.Bytes(), err
}

// unlink keeps the words of a link that is part of a text or a table, and removes one that is only a control.
func unlink(n *html.Node) {
	if n.DataAtom != atom.A || attribute(n, "class", "aria-label") != nil || n.Parent.DataAtom == atom.Nav || n.Parent.DataAtom == atom.Footer {
		n.Parent.RemoveChild(n)
		return
	}
	n.Data, n.DataAtom, n.Attr = "span", atom.Span, nil
}

// The semicolon tells an import from one of types, in a comment.
var relativeImport = regexp.MustCompile(`from "(\.[^"]*)";`)

// classicScript wraps a module, since a page from file:// may load one only from a data address.
func (e *export) classicScript(address *url.URL, module []byte) ([]byte, error) {
	inlined, err := e.inline(address, module)
	return fmt.Appendf(nil, "import(%q);\n", inlined), err
}

// inline returns a module's data address, with those of the modules that it imports inside.
func (e *export) inline(address *url.URL, module []byte) (_ string, failure error) {
	module = relativeImport.ReplaceAllFunc(module, func(from []byte) []byte {
		imported := address.ResolveReference(&url.URL{Path: string(relativeImport.FindSubmatch(from)[1])})
		answer, err := e.get(imported)
		if answer == nil {
			failure = cmp.Or(err, fmt.Errorf("export %s: the site lacks %s", address, imported))
			return from
		}
		inlined, err := e.inline(imported, answer.Body.Bytes())
		failure = cmp.Or(failure, err)
		return fmt.Appendf(nil, "from %q;", inlined)
	})
	return "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(module), failure
}
