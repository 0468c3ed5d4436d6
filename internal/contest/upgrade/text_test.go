package upgrade

import "testing"

func TestOnlyWhatWasGuessedIsConverted(t *testing.T) {
	const unchanged = ""
	for data, want := range map[string]string{
		"caf\xe9 \x80\r\n":   "café €\r\n",
		"\ufeffcaf\xe9":      "café",
		"Zoë caf\xe9":        "ZoÃ« café",
		"a\x00\xe9\x00":      "aé",
		"\x00a\x00\xe9":      "aé",
		"\ufeff\ufeff#":      "#",
		"café":               unchanged,
		"\ufeffcafé":         unchanged,
		"\xff\xfea\x00":      unchanged,
		"PK\x03\x04\x00\xff": unchanged,
		"":                   unchanged,
	} {
		if got, changed := toUTF8([]byte(data)); changed != (want != unchanged) || changed && string(got) != want {
			t.Errorf("%q: got %q, changed %t; want %q", data, got, changed, want)
		}
	}
}
