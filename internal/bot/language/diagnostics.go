package language

import "path"

// compileLeavingOut calls compile on the sources. While that fails, it leaves out the optional ones that
// the compiler's errors name, and tries again. If nothing helps, the error is that of the first try.
func (w *Workspace) compileLeavingOut(sources []string, optional func(string) bool, compile func([]string) (string, error)) error {
	const maxTries = 6
	var first error
	kept := sources
	for range maxTries {
		output, err := compile(kept)
		if err == nil {
			w.noteLeftOut(without(sources, kept))
		}
		if !rejected(err) {
			return err
		}
		if first == nil {
			first = err
		}
		blamed := blamedFiles(output)
		rest := filter(kept, func(name string) bool { return name == w.Main || !optional(name) || !blamed[path.Base(name)] })
		if len(rest) == len(kept) {
			break
		}
		kept = rest
	}
	return first
}

func (w *Workspace) noteLeftOut(names []string) {
	if len(names) > 0 {
		w.note("built without %s, which did not compile with the rest", JoinNames(names))
	}
}

// diagnostic matches the place that starts a message of Go, javac or C#.
var diagnostic = pattern(`(?m)([^/\\\t\n]+\.(?:go|java|cs))(?::\d+:\d+|:\d+: error|:\d+: [^w]|\(\d+,\d+\): error)`)

// blamedFiles returns the base names of the files in which a compiler found errors.
func blamedFiles(output string) map[string]bool {
	blamed := map[string]bool{}
	for _, match := range diagnostic().FindAllStringSubmatch(output, -1) {
		blamed[match[1]] = true
	}
	return blamed
}
