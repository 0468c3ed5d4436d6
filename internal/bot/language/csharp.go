package language

import (
	"encoding/xml"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/toolchain"
)

// CSharp builds a .csproj, or else the folder's sources as a project that has no packages.
var CSharp = &Language{
	Name: "csharp", aliases: []string{"c#", "cs"}, Extensions: []string{".cs"}, Compiled: true, OpenEnded: true,
	Programs: []string{"dotnet"}, Build: buildCSharp,
}

const (
	dotnetOutput = "bout-dotnet"
	ownProject   = "bout-bot.csproj"
)

// dotnetProject has the properties that MSBuild is asked for.
type dotnetProject struct {
	file string

	AssemblyName, OutputType, IsTestProject, TargetFramework, TargetFrameworks, BundledNETCoreAppTargetFrameworkVersion string
}

// shortLivedDotnet keeps the tools from optimising themselves for a run of seconds, which is a third of a build's CPU time.
var shortLivedDotnet = []string{"DOTNET_TieredPGO=0", "DOTNET_TC_CallCounting=0", "DOTNET_gcServer=0", "DOTNET_gcConcurrent=0"}

func (w *Workspace) dotnet(query bool, args ...string) (string, error) {
	return w.Exec(Step{Argv: append([]string{"dotnet"}, args...), Env: slices.Concat(toolchain.DotnetEnv, shortLivedDotnet), Query: query})
}

func buildCSharp(w *Workspace) (Program, error) {
	projects := filter(w.Files.Names(".csproj"), func(name string) bool {
		return w.Main == "" || path.Dir(name) == "." || strings.HasPrefix(w.Main, path.Dir(name)+"/")
	})
	if len(projects) == 0 {
		return runDotnet("bout-bot"), w.buildSources()
	}
	project, err := w.chooseProject(projects)
	if err != nil {
		return Program{}, err
	}
	if err = w.useInstalledFramework(project); err == nil {
		_, err = w.dotnetBuild(project.file)
	}
	return runDotnet(project.AssemblyName), err
}

func runDotnet(assembly string) Program {
	return Program{Run: []string{"dotnet", dotnetOutput + "/" + assembly + ".dll"}, Env: toolchain.DotnetEnv}
}

// dotnetBuild turns off what would need a download, leave a server running or only give advice.
func (w *Workspace) dotnetBuild(project string, options ...string) (string, error) {
	return w.dotnet(false, slices.Concat([]string{"build"}, Arguments(project), []string{
		"-c", "Release", "-o", dotnetOutput, "-v", "quiet", "--disable-build-servers", "-clp:NoSummary",
		"-p:UseAppHost=false", "-p:SelfContained=false", "-p:PublishAot=false", "-p:NuGetAudit=false", "-p:RunAnalyzers=false",
	}, options)...)
}

// chooseProject returns the one project that makes a program, and is not a test.
func (w *Workspace) chooseProject(files []string) (dotnetProject, error) {
	const maxProjects = 32
	programs := map[string]dotnetProject{}
	var names []string
	for _, file := range files[:min(len(files), maxProjects)] {
		if len(files) > 1 && (notEntry().MatchString(file) || dotnetTest().MatchString(file)) {
			continue
		}
		output, err := w.dotnet(true, "msbuild", Arguments(file)[0], "-p:Configuration=Release",
			"-getProperty:AssemblyName,OutputType,IsTestProject,TargetFramework,TargetFrameworks,BundledNETCoreAppTargetFrameworkVersion")
		if err != nil {
			return dotnetProject{}, err
		}
		answer := struct{ Properties dotnetProject }{dotnetProject{file: file}}
		if err := json.NewDecoder(strings.NewReader(output[max(0, strings.Index(output, "{")):])).Decode(&answer); err != nil {
			return dotnetProject{}, fmt.Errorf("dotnet msbuild did not describe %s: %w", file, err)
		}
		if p := answer.Properties; strings.HasSuffix(strings.ToLower(p.OutputType), "exe") && !strings.EqualFold(p.IsTestProject, "true") {
			programs[file], names = p, append(names, file)
		}
	}
	if len(names) == 0 {
		return dotnetProject{}, noProgramError("no project among " + JoinNames(files) + " makes a program; give one <OutputType>Exe</OutputType>")
	}
	if w.Main != "" {
		// The main file belongs to the nearest project above it.
		nearest := slices.MaxFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
		names = filter(names, func(name string) bool { return path.Dir(name) == path.Dir(nearest) })
	}
	if short := Shortlist(names); len(short) == 1 {
		return programs[short[0]], nil
	}
	return dotnetProject{}, fmt.Errorf("it is not clear which project is the bot: found %s.\nName one of its files in a file bout.toml in the bot's folder, such as:\n\n    main = %q",
		JoinNames(names), path.Join(path.Dir(names[0]), "Program.cs"))
}

var dotnetTest = pattern(`(^|[/._-])(?i:tests?)\.csproj$|Tests\.csproj$`)

var frameworkElement = pattern(`<TargetFrameworks?>[^<]*</TargetFrameworks?>`)

// useInstalledFramework points the copy's projects at the SDK's own framework, if theirs could not run
// here, or would have to be downloaded for an upload. An option would not reach the projects that one refers to.
func (w *Workspace) useInstalledFramework(p dotnetProject) error {
	bundled := "net" + p.BundledNETCoreAppTargetFrameworkVersion
	if p.TargetFramework == bundled {
		return nil
	}
	if p.TargetFramework != "" && !w.Uploaded {
		runtimes, err := w.dotnet(true, "--list-runtimes")
		if err != nil || strings.Contains(runtimes, "Microsoft.NETCore.App "+strings.TrimPrefix(p.TargetFramework, "net")+".") {
			return err
		}
	}
	if !slices.Contains(strings.Split(p.TargetFrameworks, ";"), bundled) {
		w.note("built for %s, which this SDK has, though %s asks for %s", bundled, p.file, p.TargetFramework+p.TargetFrameworks)
	}
	for _, name := range filter(w.Files.Names(".csproj", ".props"), filepath.IsLocal) {
		if err := w.write(name, frameworkElement().ReplaceAllString(string(w.read(name)), "<TargetFramework>"+bundled+"</TargetFramework>")); err != nil {
			return err
		}
	}
	return nil
}

// Warning CS7022 means that another file's top-level statements would start in place of Main.
const projectTemplate = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>annotations</Nullable>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <EnableDefaultCompileItems>false</EnableDefaultCompileItems>
    <WarningsAsErrors>CS7022</WarningsAsErrors>
  </PropertyGroup>
  <ItemGroup>
%s  </ItemGroup>
</Project>
`

var msbuildEscapes = strings.NewReplacer("%", "%25", "$", "%24", "@", "%40", ";", "%3B", "*", "%2A", "?", "%3F")

// buildSources builds C# that has no project file.
func (w *Workspace) buildSources() error {
	compile := func(sources []string) (string, error) {
		var items strings.Builder
		for _, source := range sources {
			items.WriteString(`    <Compile Include="`)
			_ = xml.EscapeText(&items, []byte(msbuildEscapes.Replace(source)))
			items.WriteString("\" />\n")
		}
		if err := w.write(ownProject, fmt.Sprintf(projectTemplate, items.String())); err != nil {
			return "", err
		}
		output, err := w.dotnetBuild(ownProject)
		if rejected(err) && w.AmongOthers && strings.Contains(output, "CS7022") && blamedFiles(output)[path.Base(w.Main)] {
			// Only in a library does the compiler name the file that has the statements.
			output, _ = w.dotnetBuild(ownProject, "-p:OutputType=Library")
		}
		return output, err
	}
	sources := filter(w.sources(".cs"), func(name string) bool { return !strings.HasPrefix(name, "obj/") })
	// Of several entry points, the compiler blames the first, so the bot's own goes last.
	slices.Reverse(sources)
	err := w.compileLeavingOut(sources, func(string) bool { return w.AmongOthers }, compile)
	if rejected(err) && w.AmongOthers && len(sources) > 1 {
		if _, aloneErr := compile([]string{w.Main}); aloneErr == nil {
			w.noteLeftOut(without(sources, []string{w.Main}))
			return nil
		}
	}
	return err
}
