resource "example_instance" "web" {
  name    = "web"
  image   = "debian-11"
  zone    = "north-a"
  subnets = ["subnet-web", "subnet-data"]
}

resource "example_validation" "inputs" {
  rule {
    check  = "zone"
    values = ["north-a", "north-b"]
  }
}
