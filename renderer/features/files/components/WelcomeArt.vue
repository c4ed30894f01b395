<template>
  <svg viewBox="0 0 440 120" aria-hidden="true">
    <g fill="var(--border-strong)">
      <rect y="92" width="120" height="28" rx="5" />
      <rect x="184" y="72" width="72" height="14" rx="5" />
      <rect x="328" y="56" width="112" height="64" rx="5" />
    </g>
    <g fill="none" stroke-width="3" stroke-linecap="round">
      <path d="M4 92H116M188 72H252M332 56H436" stroke="var(--ok)" />
      <path d="M104 82Q156 -14 204 64M244 64Q298 -34 350 48" stroke="var(--accent)" stroke-dasharray="0.1 8" />
      <path d="M404 54V18" stroke="var(--text)" stroke-width="2" />
    </g>
    <path d="M405 18l22 8l-22 8z" fill="var(--ok)" />
    <rect x="66" y="66" width="18" height="24" rx="6" fill="var(--accent)" />
    <path d="M75 73v4M80 73v4" stroke="var(--on-accent)" stroke-width="2" stroke-linecap="round" />
    <circle cx="220" cy="44" r="6" fill="#ffc53d" />
  </svg>
</template>
