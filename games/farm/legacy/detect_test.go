package legacy

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const botSource = "app/src/main/java/mech/mania/competitor/Bot.java"

// folder makes files from names and contents in turn.
func folder(namesAndContents ...string) fstest.MapFS {
	dir := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndContents, 2) {
		dir[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return dir
}

func jarOf(class string) string {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	must(archive.Create(class))
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return jar.String()
}

func TestDetect(t *testing.T) {
	for _, tc := range []struct {
		name string
		dir  fstest.MapFS
		want string // the last word of the command
	}{
		{"the Python kit", folder("bot.py", "", "resources/mm27.properties", ""), "bot.py"},
		{"the Python kit without its constants", folder("bot.py", "", "game.py", "", "networking/io.py", ""), "bot.py"},
		{"a wrapped entry", folder("README.md", "", "kit/bot.py", "", "kit/resources/mm27.properties", ""), "kit/bot.py"},
		{"the Java kit", folder(botSource, ""), kitMainClass},
		{
			"a Java entry rearranged", folder("src/main/java/A.java", "", "src/main/resources/mm27.properties", "",
				"build.gradle", "// 'Main-Class': 'Old'\n  attributes('Main-Class': 'my.A')"), "my.A",
		},
		{"a bot of today", folder("bot.py", ""), ""},
		{"a bot of today, with an old one inside", folder("bot.py", "", "old/bot.py", "", "old/resources/mm27.properties", ""), ""},
		{"two entries", folder("a/"+botSource, "", "b/"+botSource, ""), ""},
		{"another Java project", folder("src/main/java/Bot.java", ""), ""},
		{"nothing", folder(), ""},
	} {
		launch, got := must(Adapter().Detect(tc.dir)), ""
		if launch != nil {
			got = launch.Run[len(launch.Run)-1]
		}
		if got != tc.want {
			t.Errorf("%s: runs %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestJavaLibraries(t *testing.T) {
	system := t.TempDir()
	guava := filepath.Join(system, "guava.jar")
	if err := os.WriteFile(guava, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	places := func(lib library) []string { return []string{filepath.Join(system, lib.artifact+".jar")} }
	dir := folder(
		botSource, "import com.google.gson.Gson;\r\nimport static com.google.common.base.Strings.*;\n// import org.checkerframework.A;\nimport javax.annotation.processing.Filer;",
		"app/src/main/java/._Bot.java", "", "gradle/wrapper/gradle-wrapper.jar", jarOf("Wrapper.class"), "broken.jar", "not a zip")

	_, err := javaLaunch(dir, "app", places)
	if err == nil || !strings.Contains(err.Error(), "Bot.java imports com.google.gson") || !strings.Contains(err.Error(), "apt install libgoogle-gson-java") {
		t.Errorf("without Gson: got %v", err)
	}

	dir["lib/any name.jar"] = &fstest.MapFile{Data: []byte(jarOf("com/google/gson/Gson.class"))}
	launch := must(javaLaunch(dir, "app", places))
	if got, want := filepath.SplitList(launch.Run[2]), []string{classFolder, "./app/src/main/resources", "lib/any name.jar", guava}; !slices.Equal(got, want) {
		t.Errorf("class path: got %q, want %q", got, want)
	}
	if compile := launch.Build[0]; !slices.Equal(compile[len(compile)-2:], []string{launch.Run[2], "./" + botSource}) {
		t.Errorf("build: got %q", compile)
	}
}
