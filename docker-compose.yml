# Emberwatch on PostgreSQL, at http://localhost:8000. Settings go in .env: see docs/hosting.md.
services:
  app:
    build: .
    command: emberwatch serve --host 0.0.0.0 --workers ${WORKERS:-2}
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://emberwatch:${POSTGRES_PASSWORD:-emberwatch}@database/emberwatch
      # A proxy on the host reaches the container from one of Docker's private addresses.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: emberwatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-emberwatch}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username emberwatch
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  database:
