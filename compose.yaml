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

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      PIXIES_DOMAIN: ${PIXIES_DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.28.71.2

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.71.0/24
          ip_range: 172.28.71.128/25 # keeps Caddy's address free

volumes:
  data:
  certificates:
