package toolchain

import "testing"

func TestVersionsAreReadWhole(t *testing.T) {
	for said, want := range map[string]string{
		"javac 17.0.15": "17.0.15", "javac 21-ea": "21", "go version go1.26.8 linux/amd64": "1.26.8", "v20.20.2": "20.20.2", "GNU Make 4.3": "4.3",
	} {
		if got, err := (Tool{VersionArg: said}).Version(t.Context(), "/bin/echo"); got != want || err != nil {
			t.Errorf("%q gives %q, %v", said, got, err)
		}
	}
}
