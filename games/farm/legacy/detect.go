package legacy

import (
	"io/fs"
	"path"
	"slices"

	"github.com/bout-arena/bout/game"
)

// sourceExtensions mark a folder as a bot in its own right, whatever its subfolders hold.
var sourceExtensions = []string{".py", ".js", ".go", ".java", ".cpp", ".toml"}

// detect recognises an entry made from either starter pack, or a folder that only wraps one.
func detect(dir fs.FS) (*game.Launch, error) {
	for _, root := range []string{".", wrappedEntry(dir)} {
		if isPythonEntry(dir, root) {
			// The kit never flushes, hence -u; -B keeps __pycache__ out of the user's folder.
			return &game.Launch{Run: []string{"python3", "-u", "-B", path.Join(root, "bot.py")}}, nil
		}
		if module, found := javaModule(dir, root); found {
			return javaLaunch(dir, module, systemJarPatterns)
		}
	}
	return nil, nil
}

// wrappedEntry returns the one subfolder that is an entry, if the folder has no code of its own, or else ".".
func wrappedEntry(dir fs.FS) string {
	children, _ := fs.ReadDir(dir, ".") // a folder that cannot be read is no entry
	var entries []string
	for _, child := range children {
		if slices.Contains(sourceExtensions, path.Ext(child.Name())) {
			return "."
		}
		if _, isJava := javaModule(dir, child.Name()); isJava || isPythonEntry(dir, child.Name()) {
			entries = append(entries, child.Name())
		}
	}
	if len(entries) != 1 {
		return "."
	}
	return entries[0]
}

func isPythonEntry(dir fs.FS, root string) bool {
	return exists(dir, root, "bot.py") &&
		(exists(dir, root, "resources/mm27.properties") || exists(dir, root, "networking/io.py") && exists(dir, root, "game.py"))
}

// javaModule returns the folder that holds the Java kit's src.
func javaModule(dir fs.FS, root string) (module string, found bool) {
	for _, module := range []string{path.Join(root, "app"), root} {
		if exists(dir, module, javaSources) &&
			(exists(dir, module, javaResources, "mm27.properties") || exists(dir, module, javaSources, "mech/mania/competitor")) {
			return module, true
		}
	}
	return "", false
}

func exists(dir fs.FS, parts ...string) bool {
	_, err := fs.Stat(dir, path.Join(parts...))
	return err == nil
}
