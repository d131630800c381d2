resource "example_instance" "crowded" { # error: a small instance has at most 2 subnets ... example_instance.dry_run
  name    = "crowded"
  image   = "debian-13"
  subnets = ["subnet-app", "subnet-data", "subnet-web"]
}
