package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"slices"

	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/settings"
)

// rulesPage lasts for as long as the settings that it was made from.
type rulesPage struct {
	settings *settings.Settings
	Book     template.HTML
	Contents []heading
	InForce  []rule
}

type heading struct{ ID, Text string }

type rule struct {
	Name, Value string
	// Changed means that the game's standard preset has another value.
	Changed bool
	// Overridden means that it states a time limit, and the contest's clock has another.
	Overridden bool
}

// maxInlineLength is the longest rule that is shown on one line.
const maxInlineLength = 60

// Long reports whether the value is folded away.
func (r rule) Long() bool { return len(r.Value) > maxInlineLength }

func (s *site) rulebook(v *visit) error {
	p, err := s.currentRules()
	if err != nil {
		return err
	}
	return s.render(v, page{Template: "rules", Section: "rules", Title: "Rules", Data: p})
}

func (s *site) currentRules() (p *rulesPage, err error) {
	if p = s.rules.Load(); p == nil || p.settings != s.Contest.Settings() {
		p, err = newRulesPage(s.Contest)
		s.rules.Store(p)
	}
	return p, err
}

func newRulesPage(c *contest.Contest) (p *rulesPage, err error) {
	p = &rulesPage{settings: c.Settings()}
	source, err := c.Game().Rulebook()
	if err == nil {
		err = p.setBook(source)
	}
	if err == nil {
		p.InForce, err = rulesInForce(c)
	}
	if err != nil {
		return nil, fmt.Errorf("show the rules of %s: %w", c.Game().Name, err)
	}
	return p, nil
}

// markdown leaves out raw HTML and links to scripts.
var markdown = goldmark.New(
	// The default aligns by inline styles, which the policy forbids.
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Linkify),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
)

func (p *rulesPage) setBook(source []byte) error {
	book := markdown.Parser().Parse(text.NewReader(source))
	for node := book.FirstChild(); node != nil; node = node.NextSibling() {
		if h, ok := node.(*ast.Heading); ok && h.Level == 2 {
			id, _ := h.AttributeString("id")
			p.Contents = append(p.Contents, heading{fmt.Sprintf("%s", id), string(bytes.ReplaceAll(h.Lines().Value(source), []byte("`"), nil))})
		}
	}
	dropLinksToFiles(book)
	var html bytes.Buffer
	err := markdown.Renderer().Render(&html, source, book)
	p.Book = template.HTML(html.String())
	return err
}

// dropLinksToFiles keeps only the text of a link to the rulebook's neighbours, which the site does not have.
func dropLinksToFiles(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		dropLinksToFiles(node)
		if link, ok := node.(*ast.Link); ok {
			if to, err := url.Parse(string(link.Destination)); err == nil && to.Scheme == "" && to.Path != "" && !path.IsAbs(to.Path) {
				for link.HasChildren() {
					parent.InsertBefore(parent, link, link.FirstChild())
				}
				parent.RemoveChild(parent, link)
			}
		}
		node = next
	}
}

// rulesInForce lists the ladder's rules as bots are shown them, without what a game keeps secret.
func rulesInForce(c *contest.Contest) ([]rule, error) {
	terms := c.Settings().Terms
	inForce, err := c.Game().RestoreRules(terms.Preset, terms.Rules)
	if err != nil {
		return nil, err
	}
	standard, err := c.Game().Rules("")
	if err != nil {
		return nil, err
	}
	rules, err := listRules(inForce.PublicJSON())
	if err != nil {
		return nil, err
	}
	overridden := inForce.OverriddenBy(terms.Clock.Clock())
	for i := range rules {
		rules[i].Overridden = slices.Contains(overridden, rules[i].Name)
	}
	usual, err := listRules(standard.PublicJSON())
	for _, u := range usual {
		for i, r := range rules {
			if r.Name == u.Name && r.Value != u.Value {
				rules[i].Changed = true
			}
		}
	}
	return rules, err
}

// listRules keeps the order of an object's keys.
func listRules(object []byte, err error) ([]rule, error) {
	if err != nil {
		return nil, err
	}
	decoder := jsonv1.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	var rules []rule
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		var indented bytes.Buffer
		if len(value) > maxInlineLength && jsonv1.Indent(&indented, value, "", "  ") == nil {
			value = indented.Bytes()
		}
		rules = append(rules, rule{Name: fmt.Sprint(name), Value: string(value)})
	}
	return rules, nil
}
