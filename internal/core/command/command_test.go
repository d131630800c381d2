package command

import (
	"strings"
	"testing"
)

func TestParallelism(t *testing.T) {
	for _, tc := range []struct {
		arguments string
		env       map[string]string
		want      int
	}{
		{"terraform plan", nil, 10},
		{"terraform plan -parallelism=2", nil, 2},
		{"terraform -chdir=x apply --parallelism 3 -auto-approve", nil, 3},
		{"terraform plan -var=no-parallelism=1", nil, 10},
		{"terraform apply", map[string]string{"TF_CLI_ARGS_apply": `-lock=false -parallelism="4"`, "TF_CLI_ARGS_plan": "-parallelism=5"}, 4},
		{"terraform plan -parallelism=20", map[string]string{"TF_CLI_ARGS": "-parallelism=1"}, 20},
		{"", map[string]string{"TF_CLI_ARGS_plan": "-parallelism=5"}, 5},
	} {
		if got := parallelism(strings.ReplaceAll(tc.arguments, " ", "\x00"), func(name string) string { return tc.env[name] }); got != tc.want {
			t.Errorf("%q with %v: got %d, want %d", tc.arguments, tc.env, got, tc.want)
		}
	}
}
