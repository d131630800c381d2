// Package acceptance holds only tests. They show with the real CLI, and one
// provider process for each graph walk, that checks never break a sound
// configuration, and that a wrong value in the same place still fails.
//
// The configurations are sections of the archives in testdata. They
// use the provider "lab", which has the odd attributes that the cases need.
// With LAB_SDK set, it is served on the SDK's types. Cases that must hold in every
// front end use the provider "cloud". TF_ACC_TERRAFORM_PATH selects the CLI.
package acceptance
