package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

const childFlag = "-child"

// children are the programs that the benchmark needs beside bout. Each is this binary, run again.
var children = map[string]func(args []string) error{
	"bare":     bareLoop,
	"bare-env": bareEnv,
	"instant":  func([]string) error { return pass(func() error { return nil }) },
	"lawful":   lawful,
	"referee":  instantReferee,
	"spinner":  spinner,
}

// runIfChild does not return in a process that was started as one of the children.
func runIfChild() {
	if len(os.Args) > 2 && os.Args[1] == childFlag {
		exit(children[os.Args[2]](os.Args[3:]))
	}
}

func childArgv(name string, args ...string) []string {
	self, _ := os.Executable() // Without it, starting the child fails.
	return append([]string{self, childFlag, name}, args...)
}

// childBot returns a child as a bot argument.
func childBot(name string, args ...string) string {
	return `"` + strings.Join(childArgv(name, args...), `" "`) + `"`
}

var stepPrefix = []byte(`{"type":"step"`)

// pass is a reusable bot that calls think at each step, and then passes. It parses no JSON, which
// would take longer than what is measured.
func pass(think func() error) (err error) {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 64<<10), 1<<20)
	for err == nil && lines.Scan() {
		switch line := lines.Bytes(); {
		case bytes.HasPrefix(line, stepPrefix):
			_, step, _ := bytes.Cut(line, []byte(`"step":`))
			step, _, _ = bytes.Cut(step, []byte(","))
			if err = think(); err == nil {
				_, err = fmt.Printf("{\"step\":%s,\"action\":null}\n", step)
			}
		case bytes.HasPrefix(line, []byte(`{"type":"start"`)):
			_, err = fmt.Println(`{"ready":true,"reusable":true}`)
		}
	}
	return err
}

// lawful uses a given amount of CPU time at each step, however long that takes.
func lawful(args []string) error {
	work, err := time.ParseDuration(args[0])
	if err != nil {
		return err
	}
	return pass(func() error {
		began, err := processCPU(os.Getpid())
		for now := began; err == nil && now-began < work; {
			now, err = processCPU(os.Getpid())
		}
		return err
	})
}

// spinner keeps eight threads busy whenever it may run, and takes a given time over each step.
func spinner(args []string) error {
	wait, err := time.ParseDuration(args[0])
	if err != nil {
		return err
	}
	const threads = 8
	runtime.GOMAXPROCS(threads + 1)
	for range threads {
		go func() {
			for n := 0; ; n++ {
				runtime.KeepAlive(n)
			}
		}()
	}
	return pass(func() error {
		time.Sleep(wait)
		return nil
	})
}
