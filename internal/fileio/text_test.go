package fileio

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func read(t *testing.T, data string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
		t.Fatal(err)
	}
	text, err := ReadText(path)
	return string(text), err
}

func wide(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEverySavedFormIsTheSameText(t *testing.T) {
	const want = "a = \"é\"\nb = 1\n"
	crlf := strings.ReplaceAll(want, "\n", "\r\n")
	for name, data := range map[string]string{
		"plain": want, "CRLF": crlf, "CR": strings.ReplaceAll(want, "\n", "\r"), "a mark": "\ufeff" + want,
		"UTF-16LE": wide(binary.LittleEndian, "\ufeff"+crlf), "UTF-16BE": wide(binary.BigEndian, "\ufeff"+want),
	} {
		if got, err := read(t, data); got != want {
			t.Errorf("%s: read %q, %v", name, got, err)
		}
	}
}

func TestOtherEncodingsAreRefusedWithTheLineAndTheRemedy(t *testing.T) {
	for name, tc := range map[string]struct{ data, line string }{
		"a Latin-1 byte in a UTF-8 file": {"name = \"Zoë\"\n\n# caf\xe9\n", "3"},
		"the same after a mark":          {"\ufeffname = \"Zoë\"\r\n# caf\xe9\r\n", "2"},
		"Windows-1252 with CR":           {"a = 1\rb = \"\x80\"\r", "2"},
		"a character cut short":          {"a = 1\n# \xc3", "2"},
		"UTF-16LE with no mark":          {wide(binary.LittleEndian, "a = 1\n"), "1"},
		"UTF-16BE with no mark":          {wide(binary.BigEndian, "a = 1\n"), "1"},
		"UTF-32":                         {"\xff\xfe\x00\x00a\x00\x00\x00", "1"},
	} {
		if got, err := read(t, tc.data); !errors.Is(err, ErrNotUTF8) || !strings.Contains(err.Error(), "file:"+tc.line+": ") {
			t.Errorf("%s: read %q, %v; want a refusal of line %s", name, got, err, tc.line)
		}
	}
}

func TestWhatIsNotASmallTextIsRefused(t *testing.T) {
	for want, data := range map[string]string{"not UTF-8 text": "PK\x03\x04\x00\x00", "larger than 1 MiB": strings.Repeat("x", MaxTextSize+1)} {
		if _, err := read(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	if _, err := ReadText("absent.toml"); err == nil || strings.Count(err.Error(), "absent.toml") != 1 {
		t.Errorf("error = %v, want the file named once", err)
	}
}
