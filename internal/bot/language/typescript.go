package language

import (
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/fileio"
)

var typeScriptSources = []string{".ts", ".mts", ".cts"}

// TypeScript is run by a Node that can, or else compiled by tsc. Neither checks its types.
var TypeScript = &Language{
	Name: "typescript", aliases: []string{"ts"}, Extensions: typeScriptSources, Compiled: true,
	Programs: []string{"node"}, Helpers: []string{"tsc"}, Variables: []string{"NODE_"}, Build: buildTypeScript,
}

const (
	typeScriptConfig = "bout-tsconfig.json"
	resolverName     = "bout-resolve.mjs"
	// resolver adds the extension that an ES module written for a bundler or for tsx leaves out, and tsc does not add.
	resolver = `export const resolve = (name, context, next) =>
  next(name, context).catch((error) => next(name + ".js", context).catch(() => next(name + "/index.js", context)).catch(() => Promise.reject(error)));`
	// parseCommonJS fails on import.meta, and on await at the top, which a static block does not take for a name.
	parseCommonJS = `new vm.Script("class C { static {" + fs.readFileSync(process.argv[1], "utf8").replace(/^#!.*/, "") + "\n} }")`
)

func buildTypeScript(w *Workspace) (Program, error) {
	main, err := w.scriptMain(askNodeImports)
	if err != nil {
		return Program{}, err
	}
	w.Main = main
	node, err := w.query("node", "-p", `"v" + process.versions.node + " " + process.allowedNodeEnvironmentFlags.has("--experimental-transform-types")`)
	if err != nil {
		return Program{}, err
	}
	tsc, config := w.findTsc(), w.nearest(path.Dir(main), "tsconfig.json")
	if toolchain.RunsTypeScript(toolchain.VersionIn(node)) {
		run := []string{"node", "--disable-warning=ExperimentalWarning"}
		if strings.Contains(node, " true") {
			run = append(run, "--experimental-transform-types") // for enums
		}
		if loads := w.nodeLoads(run, main); tsc == nil || loads && w.isModule(config) {
			if !loads {
				w.note("Node cannot run it as it is written, and there is no tsc to compile it; install one with `npm install typescript`")
			}
			return Program{Run: append(run, Arguments(main)...)}, nil
		}
	}
	emitted := strings.TrimSuffix(main, path.Ext(main)) + strings.Replace(strings.ToLower(path.Ext(main)), "ts", "js", 1)
	program := Program{Run: append([]string{"node", "--enable-source-maps"}, Arguments(emitted)...)}
	switch {
	case tsc != nil:
		if err := w.compileTypeScript(tsc, config, emitted); err != nil || w.nodeLoads([]string{"node"}, emitted) {
			return program, err
		}
		program.Run = slices.Insert(program.Run, 1, "--no-warnings", "--experimental-loader=./"+resolverName)
		return program, w.write(resolverName, resolver)
	case w.Uploaded && w.Files.Has(emitted):
		w.note("started from %s, since there is no tsc to compile %s", emitted, main)
		return program, nil
	}
	return Program{}, &toolchain.MissingError{Program: "tsc"}
}

// nodeLoads asks Node whether it can load a file and its imports. Unlike tsc, it needs each import's
// extension, and "import type" for types. It links all modules before it runs the first, which exits.
func (w *Workspace) nodeLoads(node []string, file string) bool {
	main, _ := json.Marshal("./" + (&url.URL{Path: file}).EscapedPath())
	_, err := w.query(slices.Concat(node, []string{"--input-type=module", "-e", `import "data:text/javascript,process.exit(0)"; import ` + string(main)})...)
	return err == nil
}

// isModule reports whether the project is written as ES modules. Only tsc turns "import" into CommonJS.
func (w *Workspace) isModule(config string) bool {
	var p struct{ Type string }
	if manifest := w.nearest(path.Dir(w.Main), "package.json"); manifest != "" {
		_ = json.Unmarshal(w.Files.Text(manifest), &p) // Node will say what is wrong with it.
	}
	return p.Type == "module" || p.Type == "" && config == ""
}

// findTsc returns the command for the project's own compiler, or the one on PATH, or nil.
func (w *Workspace) findTsc() []string {
	const script = "typescript/bin/tsc"
	if own := w.nearest(".", "node_modules/"+script); own != "" {
		return []string{"node", own}
	}
	if w.Packages != "" && fileio.Exists(filepath.Join(w.Packages, script)) {
		return []string{"node", filepath.Join(w.Packages, script)}
	}
	if w.Has("tsc") {
		return []string{"tsc"}
	}
	return nil
}

// compileTypeScript writes each .js beside its .ts, so that paths relative to a source file still hold.
func (w *Workspace) compileTypeScript(tsc []string, config, emitted string) error {
	version, err := w.query(append(tsc, "--version")...)
	if err != nil {
		return err
	}
	options := map[string]any{
		"module": "nodenext", "moduleResolution": "nodenext", "outDir": nil, "outFile": nil, "rootDir": nil, "allowJs": false, "checkJs": false,
		"noEmit": false, "noEmitOnError": false, "emitDeclarationOnly": false, "composite": false, "skipLibCheck": true,
		"sourceMap": false, "inlineSourceMap": true, // so that a stack trace names the .ts file
	}
	if tool, _ := toolchain.Of("tsc"); !tool.TooOld(toolchain.VersionIn(version)) {
		maps.Copy(options, map[string]any{"noCheck": true, "rewriteRelativeImportExtensions": true, "types": []string{}, "declaration": false, "declarationMap": false})
	}
	compile := func(project map[string]any) error {
		project["compilerOptions"], project["include"] = options, []string{}
		text, _ := json.Marshal(project)
		if err := w.write(typeScriptConfig, string(text)); err != nil {
			return err
		}
		return w.run(append(tsc, "--project", typeScriptConfig)...)
	}
	project := map[string]any{"files": w.sources(typeScriptSources...)}
	if config != "" {
		project["extends"] = "./" + config
	}
	if err = compile(project); rejected(err) {
		// The compiler follows the main file's imports by itself.
		if project["files"] = []string{w.Main}; compile(project) == nil {
			err = nil
			w.note("built from %s and its imports alone, since another file does not compile", w.Main)
		}
	}
	if err != nil || w.nearest(path.Dir(w.Main), "package.json") != "" || path.Ext(emitted) != ".js" {
		return err
	}
	// With no package.json, tsc writes CommonJS. Like Node, take the source for an ES module if that does not parse.
	if _, err := w.query("node", "-e", parseCommonJS, "--", emitted); !rejected(err) {
		return err
	}
	if err := w.write("package.json", `{"type": "module"}`); err != nil {
		return err
	}
	return compile(project)
}
