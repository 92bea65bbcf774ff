# PIXIES_DOMAIN=pixies.example docker compose up --build --detach
services:
  scorer:
    build: .
    restart: unless-stopped
    environment:
      PIXIES_PUBLIC_URL: https://${PIXIES_DOMAIN:?name the domain that points at this machine}
      PIXIES_DECK: ${PIXIES_DECK:-}
      PIXIES_SOURCE_URL: ${PIXIES_SOURCE_URL:-}
      FORWARDED_ALLOW_IPS: 172.28.71.2 # only Caddy may say who a visitor is
    volumes:
      - data:/data
    networks:
      default:
        ipv4_address: 172.28.71.3

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      PIXIES_DOMAIN: ${PIXIES_DOMAIN}
      PIXIES_UPSTREAM: 172.28.71.3:8501 # its name would give an IPv6 address too, where it does not listen
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp" # HTTP/3, which Caddy offers to browsers
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.28.71.2

networks:
  default:
    enable_ipv6: true # else Docker passes all IPv6 visitors on from one address, and they share its limits
    ipam:
      config:
        - subnet: 172.28.71.0/24
          ip_range: 172.28.71.128/25 # keeps the two fixed addresses free
        - subnet: fd5e:91c7:28a4:71::/64

volumes:
  data:
  certificates:
