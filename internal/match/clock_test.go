package match

import (
	"testing"
	"time"
)

func TestOnlyQuickBotsGoUntimed(t *testing.T) {
	const steps = 1000
	play := func(took func(step int) time.Duration) (a account, timed int) {
		for step := range steps {
			spent, estimated := a.estimate()
			if !estimated {
				spent = took(step)
				timed++
			}
			a.record(spent)
		}
		return a, timed
	}
	if a, timed := play(func(int) time.Duration { return time.Microsecond }); timed > steps/5 || a.total != steps*time.Microsecond {
		t.Errorf("a quick bot was timed %d times, at %v in all", timed, a.total)
	}
	if _, timed := play(func(step int) time.Duration { return time.Duration(step%2) * time.Millisecond }); timed != steps {
		t.Errorf("a bot that thinks in every other step was timed only %d times", timed)
	}
	if a, _ := play(func(step int) time.Duration { return time.Duration(step/500) * time.Millisecond }); a.total < 450*time.Millisecond {
		t.Errorf("a bot that thinks for 500ms, late in the match, was timed at %v", a.total)
	}
}
