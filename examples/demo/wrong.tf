resource "example_instance" "web" {
  name            = "web"
  image           = "debian-31"
  subnets         = ["subnet-web", "subnet-billing"]
  security_groups = ["web"]
}
