resource "example_instance" "web" {
  name                   = "web"
  image                  = "debian-11"
  subnets                = ["subnet-web", "subnet-data"]
  vpc_security_group_ids = ["sg-web"]
}
