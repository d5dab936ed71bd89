import type { NextConfig } from "next";

export default {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  // Every client gets the title and the Open Graph tags in <head>, not only the link previewers that Next knows.
  htmlLimitedBots: /.*/,
  images: { unoptimized: true },
  // `npm run typecheck` covers the whole project; doing it again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      "web-ifc": "./components/viewers/ifc/web-ifc-stub.cjs",
      entities: { browser: "./components/markdown/browser-entities.ts" },
      // Its sources bring in Node's polyfills, one of which calls eval against our content security policy.
      jszip: "jszip/dist/jszip.min.js",
    },
  },
  experimental: { turbopackFileSystemCacheForBuild: true },
} satisfies NextConfig;
