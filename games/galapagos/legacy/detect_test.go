package legacy

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bout-arena/bout/game"
)

func folder(run string, names ...string) fstest.MapFS {
	dir := fstest.MapFS{}
	for _, name := range names {
		dir[name] = &fstest.MapFile{Data: []byte(run)}
	}
	return dir
}

func TestDetect(t *testing.T) {
	const script = "#!/bin/bash\n\n./client $1 $2\n"
	justMake, beside := [][]string{{"make"}}, []string{"library"}
	for _, tc := range []struct {
		name string
		dir  fstest.MapFS
		want *game.Launch
	}{
		{"a language's folder", folder(script, "Makefile", "run", "AI.cpp"), &game.Launch{Build: justMake, Run: []string{"./run"}, Siblings: beside}},
		{"the parent of both", folder(script, "Makefile", "run", "cpp/Makefile", "cpp/run", "java/Makefile", "java/run", "library/Makefile"),
			&game.Launch{Build: justMake, Run: []string{"./run"}}},
		{"a parent with no scripts of its own", folder(script, "cpp/Makefile", "cpp/run", "library/Makefile"),
			&game.Launch{Build: [][]string{{"make", "-C", "./cpp"}}, Run: []string{"sh", "-c", `cd "$0" && exec "$@"`, "./cpp", "./run"}}},
		{"saved on Windows", folder("#!/bin/bash\r\n./client $1 $2\r\n", "makefile", "run"),
			&game.Launch{Build: justMake, Run: []string{"bash", "run"}, Siblings: beside}},
		{"no #! line", folder("./client $1 $2", "Makefile", "run"), &game.Launch{Build: justMake, Run: []string{"sh", "run"}, Siblings: beside}},
		{"built before", folder(script, "Makefile", "run", "AI.cpp", "AI.o", "sourceless.o"),
			&game.Launch{Build: [][]string{{"rm", "-f", "--", "AI.o"}, {"make"}}, Run: []string{"./run"}, Siblings: beside}},
		{"no run script", folder(script, "Makefile", "bot.cpp"), nil},
		{"run is a folder", folder(script, "Makefile", "run/main.cpp"), nil},
		{"a modern bot with a library", folder(script, "bot.py", "library/paths.py"), nil},
	} {
		if got, err := detect(tc.dir); err != nil || !reflect.DeepEqual(got, tc.want) {
			t.Errorf("%s: got %+v and error %v, want %+v", tc.name, got, err, tc.want)
		}
	}
}

func TestAWholeStarterPackAsksForALanguage(t *testing.T) {
	_, err := detect(folder("", "cpp/Makefile", "cpp/run", "java/Makefile", "java/run", "library/Makefile"))
	if err == nil || !strings.Contains(err.Error(), "(cpp, java)") {
		t.Errorf("error = %v, want one that lists the folders", err)
	}
}
