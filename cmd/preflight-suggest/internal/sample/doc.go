// Package sample is the draft for the checkout in testdata/acme.txtar. The tests compare it with
// the command's output, and run its checks. To write it again:
//
//	go test ./cmd/preflight-suggest -run TestSample -update
package sample
