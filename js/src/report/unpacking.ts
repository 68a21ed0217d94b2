// All pages of a report but the one that it opens on are compressed.
import type { Packed, Report, ReportPage } from "../common/types";

/** The report with every page, once their templates have been filled. */
export async function unpacked(report: Report): Promise<Report> {
  if (!report.packed) return report;
  const bytes = Uint8Array.from(atob(report.packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { parts, figures }: Packed = await new Response(stream).json();
  for (const [id, svgs] of Object.entries(figures)) {
    (document.getElementById(id) as HTMLTemplateElement).innerHTML = svgs;
  }
  const pages = (parts.label ?? []).map((_, i) => {
    const fields = Object.entries(parts).map(([name, values]) => [name, values[i]]);
    return Object.fromEntries(fields) as ReportPage;
  });
  pages.splice(report.start, 0, ...report.pages);
  return { ...report, pages };
}
