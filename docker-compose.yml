services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/app/data
      - backups:/app/data/backups
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: nocturne
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nocturne]
      interval: 5s
      retries: 12

volumes:
  data:
  backups:
  postgres:
