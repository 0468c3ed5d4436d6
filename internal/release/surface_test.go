package release_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// surface.txt has a line for each thing that programs may rely on. Lines are added, and never removed or changed.
func TestEveryPromiseIsListedAndKept(t *testing.T) {
	u := newUser(t)
	now := slices.Concat(u.commandSurface(), u.gameSurface(), u.messageSurface(), u.routeSurface(), goSurface(t))
	slices.Sort(now)
	now = slices.Compact(now)
	file := filepath.Join(released, "surface.txt")
	promised := strings.FieldsFunc(read(t, file), func(r rune) bool { return r == '\n' })
	slices.Sort(promised)
	for _, line := range without(promised, now) {
		t.Errorf("promised, but gone or changed: %s", line)
	}
	switch added := without(now, promised); {
	case len(added) == 0:
	case os.Getenv("UPDATE_GOLDEN") == "":
		t.Errorf("to promise these for good, run this test with UPDATE_GOLDEN=1:\n%s", strings.Join(added, "\n"))
	default:
		all := slices.Sorted(slices.Values(append(promised, added...)))
		if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func without(lines, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(sorted, line)
		return found
	})
}

func (u *user) commandSurface() (lines []string) {
	for command, flags := range u.commands() {
		prefix := strings.TrimSpace("command bout " + command)
		lines = append(lines, prefix)
		for _, flag := range flags {
			lines = append(lines, prefix+" "+strings.Fields(flag)[0])
		}
	}
	return lines
}

func (u *user) gameSurface() (lines []string) {
	for _, entry := range decode(u.bout("games", "--json")).([]any) {
		g := entry.(map[string]any)
		prefix := fmt.Sprint("game ", g["name"])
		for _, preset := range g["presets"].([]any) {
			lines = append(lines, fmt.Sprint(prefix, " preset ", preset))
		}
		for _, bot := range g["houseBots"].([]any) {
			lines = append(lines, fmt.Sprint(prefix, " house:", bot.(map[string]any)["name"]))
		}
		lines = append(lines, properties(prefix+" ", decode(u.bout("rules", g["name"].(string), "--schema")))...)
	}
	return lines
}

// messageSurface has the keys of the bot protocol, and of the outputs that no stored answer or schema covers.
func (u *user) messageSurface() (lines []string) {
	keys := func(prefix string, object any) {
		for key := range object.(map[string]any) {
			lines = append(lines, prefix+" "+key)
		}
	}
	keys("output version", decode(u.bout("version", "--json")))
	keys("output games", decode(u.bout("games", "--json")).([]any)[0])
	u.bout("play", "farm", "house:idle", "house:idle", "--set", "turns=1", "--replay", "match.bout")
	for line := range strings.Lines(u.bout("replay", "feed", "match.bout", "--seat", "0")) {
		message := decode(line)
		keys(fmt.Sprint("protocol ", message.(map[string]any)["type"]), message)
	}
	return lines
}

func (u *user) routeSurface() (lines []string) {
	answer := must(http.Get(u.serve("serve", "--game", "farm", "--data", "contest", "--workers", "0") + "/api/v1/openapi.json")) //nolint:bodyclose // readAll closes it.
	api := decode(readAll(answer.Body)).(map[string]any)
	for route, methods := range api["paths"].(map[string]any) {
		for method, operation := range methods.(map[string]any) {
			line := "route " + strings.ToUpper(method) + " " + route
			lines = append(lines, line)
			parameters, _ := operation.(map[string]any)["parameters"].([]any)
			for _, parameter := range parameters {
				if parameter := parameter.(map[string]any); parameter["in"] == "query" {
					lines = append(lines, fmt.Sprint(line, "?", parameter["name"]))
				}
			}
		}
	}
	return append(lines, properties("json ", api["components"])...)
}

// properties lists every key that the JSON Schemas within a value describe, with its type.
func properties(prefix string, value any) (lines []string) {
	object, _ := value.(map[string]any)
	for key, inner := range object {
		switch key {
		case "properties":
			for name, schema := range inner.(map[string]any) {
				line := prefix + name
				if schema, _ := schema.(map[string]any); schema["type"] != nil {
					line = fmt.Sprint(line, " ", schema["type"])
				}
				lines = append(append(lines, line), properties(prefix+name+".", schema)...)
			}
		case "$defs", "schemas", "items":
			lines = append(lines, properties(prefix, inner)...)
		default:
			lines = append(lines, properties(prefix+key+".", inner)...)
		}
	}
	return lines
}

// goSurface lists the exported names of every package that another module can import.
func goSurface(t *testing.T) (lines []string) {
	for name, file := range sourceFiles(t) {
		if file.Name.Name != "main" && !strings.Contains("/"+name, "/internal/") {
			for _, declared := range exported(file) {
				lines = append(lines, "go "+path.Join("bout", path.Dir(name))+" "+declared)
			}
		}
	}
	return lines
}

func exported(file *ast.File) (lines []string) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			name := d.Name.Name
			if d.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*") + "." + name
			}
			if d.Name.IsExported() && ast.IsExported(name) {
				lines = append(lines, name+" "+signature(d.Type))
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				lines = append(lines, exportedOf(spec)...)
			}
		}
	}
	return lines
}

func exportedOf(spec ast.Spec) (lines []string) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range s.Names {
			if name.IsExported() {
				lines = append(lines, name.Name)
			}
		}
	case *ast.TypeSpec:
		if !s.Name.IsExported() {
			return nil
		}
		// A struct may gain fields. Any other type is one line, since an interface that gains a method breaks its implementations.
		structure, ok := s.Type.(*ast.StructType)
		if !ok {
			return []string{s.Name.Name + " " + signature(s.Type)}
		}
		lines = append(lines, s.Name.Name+" struct")
		for _, field := range structure.Fields.List {
			if len(field.Names) == 0 && ast.IsExported(strings.TrimLeft(path.Ext("."+signature(field.Type)), ".*")) {
				lines = append(lines, s.Name.Name+" embeds "+signature(field.Type))
			}
			for _, name := range field.Names {
				if name.IsExported() {
					lines = append(lines, s.Name.Name+"."+name.Name+" "+signature(field.Type))
				}
			}
		}
	}
	return lines
}

// signature writes a type without the names of parameters and results, which no caller depends on.
func signature(expression ast.Expr) string {
	unnamed := func(list *ast.FieldList) {
		if list == nil {
			return
		}
		var fields []*ast.Field
		for _, field := range list.List {
			fields = append(fields, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
		}
		list.List = fields
	}
	ast.Inspect(expression, func(node ast.Node) bool {
		if function, ok := node.(*ast.FuncType); ok {
			unnamed(function.Params)
			unnamed(function.Results)
		}
		return true
	})
	return types.ExprString(expression)
}
