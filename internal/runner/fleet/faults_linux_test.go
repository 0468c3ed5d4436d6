package fleet_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const anyPort = "127.0.0.1:0"

func TestOneOfTwoWorkersIsKilled(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	doomed := h.worker(nil, h.url, unconfined)
	h.worker(nil, h.url, unconfined)
	run := h.holdMatches(2)
	doomed.kill()
	h.openGate()
	h.checkAgainstLocal(run)
}

func TestAWorkerFreezesAndComesBack(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	frozen := h.worker(nil, h.url, unconfined)
	run := h.holdMatches(1)
	signal(frozen, syscall.SIGSTOP)
	h.openGate()
	other := h.worker(nil, h.url, unconfined)
	h.checkAgainstLocal(run)

	// Thawed, it drops its stale match and is a worker like any other.
	other.kill()
	signal(frozen, syscall.SIGCONT)
	if err := os.RemoveAll(h.path("remote")); err != nil {
		t.Fatal(err)
	}
	h.checkAgainstLocal(h.remoteTournament())
}

func TestTheServerIsKilledAndItsQueueDeleted(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	h.worker(nil, h.url, unconfined)
	run := h.holdMatches(1)
	h.server.kill()
	if err := os.RemoveAll(h.path("data/queue")); err != nil {
		t.Fatal(err)
	}
	h.serve(strings.TrimPrefix(h.url, "http://"), unconfined)
	h.openGate()
	h.checkAgainstLocal(run)
}

func TestTheConnectionIsCutAndRestored(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	network := h.flakyNetwork()
	worker := h.worker(nil, network.url, unconfined)
	run := h.holdMatches(1)
	network.sever()
	h.openGate()
	h.eventually("the worker to notice", func() bool { return strings.Contains(h.read(worker.log), "cannot reach the server") })
	network.cut.Store(false)
	h.checkAgainstLocal(run)
}

func TestResultsAreDeliveredTwice(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	network := h.flakyNetwork()
	network.answersToLose.Store(5)
	h.worker(nil, network.url, unconfined)
	h.checkAgainstLocal(h.remoteTournament())
	const jobs = 1 + 12
	if n := network.outcomes.Load(); n <= jobs {
		t.Errorf("only %d outcomes were sent for %d jobs", n, jobs)
	}
}

func TestAJobThatKillsEveryWorkerIsOurFailure(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	h.write("gate", "")
	run := h.start(nil, "tournament", "toy", "bot/bot.sh", "house:idle", "--games", "1", "--startup-time", "10m", "--out", "remote",
		"--server", h.url, "--token", h.read("data/admin.token"))
	for deaths := 1; deaths <= 3; deaths++ {
		worker := h.worker(nil, h.url, unconfined)
		h.awaitStarts(deaths)
		worker.kill()
	}
	h.worker(nil, h.url, unconfined)
	if h.exit(run) != 1 || !strings.Contains(h.read(run.log), "took the job 3 times") || h.read("remote/matches.jsonl") != "" {
		t.Errorf("the run recorded %q", h.read("remote/matches.jsonl"))
	}
}

func TestSIGTERMLetsARunningMatchFinish(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort, unconfined)
	worker := h.worker(nil, h.url, unconfined)
	run := h.holdMatches(1)
	signal(worker, syscall.SIGTERM)
	h.eventually("the worker to notice", func() bool { return strings.Contains(h.read(worker.log), "finishing the running jobs") })
	h.openGate()
	if status := h.exit(worker); status != 0 {
		t.Errorf("the worker exited with %d", status)
	}
	h.worker(nil, h.url, unconfined)
	if h.exit(run) != 0 || len(strings.Fields(h.read("started"))) != 8 {
		t.Errorf("the bot's 8 matches started it %d times", len(strings.Fields(h.read("started"))))
	}
}

func TestEachTokenOpensOnlyItsOwnRoutes(t *testing.T) {
	h := newCluster(t)
	h.serve(anyPort)
	for route, owner := range map[string]string{
		"POST /worker/v1/heartbeat": "worker", "GET /worker/v1/bots/x": "worker", "POST /worker/v1/outcomes/x": "worker", "GET /worker/v1/queue": "worker",
		"GET /runner/v1/slots": "admin", "PUT /runner/v1/bots/x": "admin", "POST /runner/v1/jobs": "admin",
	} {
		method, path, _ := strings.Cut(route, " ")
		for _, caller := range []string{"worker", "admin", "stranger"} {
			request, _ := http.NewRequestWithContext(t.Context(), method, h.url+path, nil)
			request.Header.Set("Authorization", "Bearer "+h.read("data/"+caller+".token"))
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			_ = response.Body.Close()
			if refused := response.StatusCode == http.StatusUnauthorized; refused == (caller == owner) {
				t.Errorf("%s answers the %s with %s", route, caller, response.Status)
			}
		}
	}
	if unsafe := h.worker(nil, h.url, unconfined); h.exit(unsafe) != 1 || !strings.Contains(h.read(unsafe.log), "has no sandbox") {
		t.Error("a worker with no sandbox was not refused")
	}
}

func TestASandboxedWorkerInAnotherNetworkNamespace(t *testing.T) {
	testbot.Need(t, "ip", "bwrap")
	if os.Geteuid() != 0 {
		t.Skip("making network namespaces needs root")
	}
	h := newCluster(t)
	ip := func(args string) {
		if output, err := exec.Command("ip", strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("ip %s: %v: %s", args, err, output)
		}
	}
	// Both hosts are namespaces of the test's own, so that no address of this machine is touched.
	server, worker := fmt.Sprint("bout-server-", os.Getpid()), fmt.Sprint("bout-worker-", os.Getpid())
	for _, host := range []string{server, worker} {
		ip("netns add " + host)
		t.Cleanup(func() { ip("netns delete " + host) })
	}
	ip("link add wire netns " + server + " type veth peer name wire netns " + worker)
	for i, host := range []string{server, worker} {
		ip(fmt.Sprintf("-n %s address add 192.0.2.%d/30 dev wire", host, i+1))
		ip("-n " + host + " link set wire up")
		ip("-n " + host + " link set lo up")
	}
	// Unlike ip netns exec, nsenter leaves /sys, and so the cgroups, in place.
	h.inside = []string{"nsenter", "--net=/run/netns/" + server}
	h.serve("192.0.2.1:8080")
	h.worker([]string{"nsenter", "--net=/run/netns/" + worker}, h.url)
	run := h.remoteTournament()
	if h.exit(run); h.read("started") != "" {
		t.Error("the bot wrote outside its sandbox")
	}
	h.checkAgainstLocal(run)
}
