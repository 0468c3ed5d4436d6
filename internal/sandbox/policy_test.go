package sandbox

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestAPolicyIsPlainData(t *testing.T) {
	var got Policy
	if err := json.Unmarshal([]byte(`{"match":{"memoryMiB":256,"cpus":0.5},"readOnly":["/opt/py"],"env":{"PYTHONPATH":"/opt/py"}}`), &got); err != nil {
		t.Fatal(err)
	}
	want := DefaultPolicy()
	want.Match.MemoryMiB, want.Match.CPUs = 256, 0.5
	want.ReadOnly, want.Env = []string{"/opt/py"}, map[string]string{"PYTHONPATH": "/opt/py"}
	if err := got.Check(); err != nil || !reflect.DeepEqual(got.WithDefaults(), want) {
		t.Errorf("got %+v, %v", got.WithDefaults(), err)
	}
}

func TestBadPolicies(t *testing.T) {
	for want, policy := range map[string]Policy{
		"match.memoryMiB must be from 32 to 1048576, not -1": {Match: Limits{MemoryMiB: -1}},
		"build.processes must be from 16":                    {Build: Limits{Processes: 2}},
		"match.cpus must be":                                 {Match: Limits{CPUs: math.NaN()}},
		`"libs" is not an absolute path`:                     {ReadOnly: []string{"libs"}},
		"has its own /;":                                     {ReadOnly: []string{"/opt/.."}},
		"has its own /tmp;":                                  {ReadOnly: []string{"/tmp/"}},
		"has its own /proc/1;":                               {ReadOnly: []string{"/proc/1"}},
		`"A=B" cannot be a variable`:                         {Env: map[string]string{"A=B": ""}},
	} {
		if err := policy.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", policy, err, want)
		}
	}
}
