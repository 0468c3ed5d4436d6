package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// entry is a file, or a link if its content starts with "->", or a hard link with "=>".
type entry struct{ name, content string }

func zipOf(entries ...entry) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name}
		content, isLink := strings.CutPrefix(e.content, "->")
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		member, _ := w.CreateHeader(header)
		_, _ = member.Write([]byte(content))
	}
	_ = w.Close()
	return data.Bytes()
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func tarOf(entries ...entry) []byte {
	var data bytes.Buffer
	w := tar.NewWriter(&data)
	for _, e := range entries {
		switch {
		case strings.HasPrefix(e.content, "->"):
			_ = w.WriteHeader(&tar.Header{Name: e.name, Typeflag: tar.TypeSymlink, Linkname: e.content[2:]})
		case strings.HasPrefix(e.content, "=>"):
			_ = w.WriteHeader(&tar.Header{Name: e.name, Typeflag: tar.TypeLink, Linkname: e.content[2:]})
		default:
			_ = w.WriteHeader(&tar.Header{Name: e.name, Size: int64(len(e.content))})
			_, _ = w.Write([]byte(e.content))
		}
	}
	_ = w.Close()
	return gzipped(data.Bytes())
}

// unpacked also checks that there is nothing but plain files, all of them within the folder.
func unpacked(t *testing.T, data []byte) (map[string]string, error) {
	t.Helper()
	outer := t.TempDir()
	refusal := Unpack(bytes.NewReader(data), int64(len(data)), filepath.Join(outer, "in"))
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(outer), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		inner, within := strings.CutPrefix(name, "in/")
		if !within || !e.Type().IsRegular() {
			t.Errorf("wrote %s, of type %v", name, e.Type())
		}
		content, err := os.ReadFile(filepath.Join(outer, name))
		files[inner] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files, refusal
}

func TestUnpack(t *testing.T) {
	entries := []entry{
		{"./a", "old"}, {"a", "1"}, {`d\b`, "2"}, {"e\u0301", "3"}, {"link", "->d/b"}, {"chain", "->link"}, {"folder", "->d"}, {"d/up", "->.."}, {"dangling", "->no"},
		{".git/HEAD", "x"}, {"__MACOSX/._a", "x"}, {"env/pyvenv.cfg", "x"}, {"env/bin/python", "->/usr/bin/python3"}, {".venv/bin/python", "->/usr/bin/python3"},
	}
	want := map[string]string{"a": "1", "d/b": "2", "é": "3", "link": "2", "chain": "2", "folder/b": "2"}
	for format, data := range map[string][]byte{"zip": zipOf(entries...), "tar.gz": tarOf(entries...)} {
		if got, err := unpacked(t, data); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s gave %q, %v; want %q", format, got, err, want)
		}
	}
	if got, err := unpacked(t, tarOf(entry{"d/a", "1"}, entry{"d/b", "=>d/a"})); got["d/b"] != "1" {
		t.Errorf("a hard link gave %q, %v", got, err)
	}
	if got, err := unpacked(t, zipOf(entry{"caf\x82", "1"})); got["café"] != "1" {
		t.Errorf("a name from Windows gave %q, %v", got, err)
	}
	if got, err := unpacked(t, tarOf(entry{"caf\xe9/a", "1"}, entry{"l", "->caf\xe9/a"})); got["café/a"] != "1" || got["l"] != "1" {
		t.Errorf("names in Latin-1 gave %q, %v", got, err)
	}
}

func TestRefusalsComeBeforeAnythingIsWritten(t *testing.T) {
	fine := entry{"bot.py", "print(1)"}
	long := strings.Repeat(strings.Repeat("x", 200)+"/", 4) + "x"
	var crowd, copies []entry
	for i := range 20_001 {
		crowd = append(crowd, entry{fmt.Sprint(i), ""})
	}
	for i := range 257 {
		copies = append(copies, entry{fmt.Sprint(i), "->big"})
	}
	claim := func(header zip.FileHeader) []byte {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		_, _ = w.CreateRaw(&header)
		_ = w.Close()
		return data.Bytes()
	}
	bareHeader := func(header tar.Header) []byte {
		var data bytes.Buffer
		_ = tar.NewWriter(&data).WriteHeader(&header)
		return gzipped(data.Bytes())
	}
	for want, archives := range map[string][][]byte{
		"is empty":       {nil, zipOf(), tarOf(), zipOf(entry{"d/", ""}, entry{"__MACOSX/x", ""})},
		"RAR format":     {[]byte("Rar!\x1a\x07")},
		"not a zip":      {[]byte("<html>")},
		"not an archive": {gzipped([]byte("print(1)"))},
		"password":       {claim(zip.FileHeader{Name: "a", Flags: 1})},
		"20000 files":    {zipOf(crowd...)},
		"256 MiB": {
			claim(zip.FileHeader{Name: "a", UncompressedSize64: 256<<20 + 1}), claim(zip.FileHeader{Name: "a", UncompressedSize64: 1 << 63}),
			bareHeader(tar.Header{Name: "a", Size: 256<<20 + 1}), zipOf(append(copies, entry{"big", strings.Repeat("x", 1<<20)})...),
		},
		"reaches outside": {
			zipOf(fine, entry{"../x", ""}), zipOf(fine, entry{`..\x`, ""}), zipOf(fine, entry{`C:\x`, ""}), tarOf(fine, entry{"/x", ""}), tarOf(fine, entry{"a/../../x", ""}),
			zipOf(fine, entry{"l", "->/x"}), tarOf(fine, entry{"d/l", "->../../x"}), tarOf(fine, entry{"l", "->.."}, entry{"l/x", ""}), tarOf(fine, entry{"l", "=>../x"}),
		},
		"device or a pipe":    {bareHeader(tar.Header{Name: "a", Typeflag: tar.TypeFifo})},
		"a file and a folder": {zipOf(fine, entry{"bot.py/x", ""})},
		"too long":            {zipOf(entry{strings.Repeat("x", 256), ""}), tarOf(entry{"d/" + long, ""}, entry{long, "=>d"})},
	} {
		for i, data := range archives {
			if got, err := unpacked(t, data); err == nil || !strings.Contains(err.Error(), want) || len(got) > 0 {
				t.Errorf("%s, case %d: error = %v, with %d files written", want, i, err, len(got))
			}
		}
	}
}

func TestAnArchiveCutAnywhereIsRefused(t *testing.T) {
	entries := []entry{{"a", "one"}, {"b", strings.Repeat("two", 50)}}
	for _, data := range [][]byte{zipOf(entries...), tarOf(entries...)} {
		for n := 2; n < len(data); n++ {
			if _, err := unpacked(t, data[:n]); !errors.Is(err, errCut) {
				t.Fatalf("%d of %d bytes: error = %v", n, len(data), err)
			}
		}
	}
	if _, err := unpacked(t, bytes.Replace(zipOf(entries...), []byte("one"), []byte("eno"), 1)); !errors.Is(err, errCut) {
		t.Errorf("changed content: error = %v", err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(zipOf(entry{"a/b", "x"}, entry{"l", "->a"}))
	f.Add(tarOf(entry{"a/b", "x"}, entry{"l", "=>a/b"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if files, err := unpacked(t, data); err == nil && len(files) == 0 {
			t.Error("an archive with no files was accepted")
		}
	})
}

func TestZerosAfterATarGzArePadding(t *testing.T) {
	data := tarOf(entry{"a", "1"})
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var tarred bytes.Buffer
	_, _ = tarred.ReadFrom(plain)
	inTwoStreams := slices.Concat(gzipped(tarred.Bytes()[:512]), gzipped(tarred.Bytes()[512:]))
	for _, data := range [][]byte{data, inTwoStreams} {
		for _, zeros := range []int{0, 1, 10240 - len(data)} {
			if got, err := unpacked(t, slices.Concat(data, make([]byte, zeros))); got["a"] != "1" {
				t.Errorf("with %d zeros: %q, %v", zeros, got, err)
			}
		}
	}
	data[len(data)-6] ^= 1
	if _, err := unpacked(t, append(data, make([]byte, 100)...)); !errors.Is(err, errCut) {
		t.Errorf("a wrong checksum before the padding gave %v", err)
	}
}

func TestALinkToAPackagesProgramBecomesAScript(t *testing.T) {
	got, err := unpacked(t, tarOf(entry{"node_modules/ts/bin/tsc", "1"}, entry{"node_modules/.bin/tsc", "->../ts/bin/tsc"}))
	if !strings.Contains(got["node_modules/.bin/tsc"], `exec "$(dirname "$0")"/'../ts/bin/tsc' "$@"`) {
		t.Errorf("got %q, %v", got, err)
	}
}
