package language

import (
	"bytes"
	"path"
	"slices"
)

// declarations are what a file offers to the others of its package.
type declarations struct {
	names []string
	// extends holds the types that it adds methods to.
	extends []string
}

var identifier = pattern(`[\pL_][\pL\pN_]*`)

// providers picks, among the neighbours of a file, those that declare something that it uses. One that
// declares a name which is already taken belongs to another bot.
func (g *gatherer) providers(name string, text []byte, neighbours []string, parse func([]byte) declarations) (picked []string) {
	if g.parsed == nil {
		g.parsed = map[string]declarations{}
	}
	declaredBy := func(name string) declarations {
		if _, known := g.parsed[name]; !known {
			g.parsed[name] = parse(g.files.Text(name))
		}
		return g.parsed[name]
	}
	take := func(name string) {
		for _, declared := range declaredBy(name).names {
			g.declared[path.Join(path.Dir(name), declared)] = true
		}
	}
	take(name)
	used := map[string]bool{}
	for _, word := range identifier().FindAll(text, -1) {
		used[string(word)] = true
	}
	for _, neighbour := range neighbours {
		offer := declaredBy(neighbour)
		isTaken := func(declared string) bool { return g.declared[path.Join(path.Dir(neighbour), declared)] }
		isUsed := func(declared string) bool { return used[declared] }
		if !slices.ContainsFunc(offer.names, isTaken) && (slices.ContainsFunc(offer.names, isUsed) || slices.ContainsFunc(offer.extends, isTaken)) {
			take(neighbour)
			picked = append(picked, neighbour)
		}
	}
	return picked
}

// bareCode drops the comments and strings of a language of C's family.
func bareCode(text []byte) []byte {
	code := make([]byte, 0, len(text))
	for {
		at := bytes.IndexAny(text, `/"'`)
		if at < 0 {
			return append(code, text...)
		}
		code, text = append(append(code, text[:at]...), ' '), text[at:]
		switch {
		case bytes.HasPrefix(text, []byte("//")):
			_, text, _ = bytes.Cut(text, []byte("\n"))
		case bytes.HasPrefix(text, []byte("/*")):
			_, text, _ = bytes.Cut(text[2:], []byte("*/"))
		case bytes.HasPrefix(text, []byte(`"""`)):
			_, text, _ = bytes.Cut(text[3:], []byte(`"""`))
		case text[0] == '/':
			text = text[1:]
		default:
			text = afterString(text)
		}
	}
}

// afterString skips the string that text starts with. A line's end closes it too, since 1'000 opens none.
func afterString(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0], '\n':
			return text[i+1:]
		}
	}
	return nil
}
