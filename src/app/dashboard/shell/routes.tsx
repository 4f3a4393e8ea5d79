import type { ReactNode } from "react";
import { Link, Route, Switch } from "wouter";
import { BriefPage } from "../pages/brief/brief-page.js";
import { CollectionPage } from "../pages/collections/collection-page.js";
import { CollectionsPage } from "../pages/collections/collections-page.js";
import { SavedTextPage } from "../pages/collections/saved-text-page.js";
import { CoveragePage } from "../pages/coverage/coverage-page.js";
import { DocumentPage } from "../pages/document/document-page.js";
import { EditsPage } from "../pages/edits/edits-page.js";
import { VersionsPage } from "../pages/edits/versions-page.js";
import { HealthPage } from "../pages/health/health-page.js";
import { InboxPage } from "../pages/inbox/inbox-page.js";
import { ExpandPage } from "../pages/lists/expand-page.js";
import { ListPage } from "../pages/lists/list-page.js";
import { ListsPage } from "../pages/lists/lists-page.js";
import { ReviewPage } from "../pages/review/review-page.js";
import { SearchPage } from "../pages/search/search-page.js";
import { SettingsPage } from "../pages/settings/settings-page.js";
import { AffairPage } from "../pages/stories/affair-page.js";
import { CrossrefPage } from "../pages/stories/crossref-page.js";
import { StoriesPage } from "../pages/stories/stories-page.js";
import { StoryPage } from "../pages/stories/story-page.js";
import { SubjectsPage } from "../pages/subjects/subjects-page.js";
import { Page } from "../ui/page.js";
import { Empty } from "../ui/states.js";

export function Routes(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={InboxPage} />
      <Route path="/review" component={ReviewPage} />
      <Route path="/brief" component={BriefPage} />
      <Route path="/stories" component={StoriesPage} />
      <Route path="/stories/crossref" component={CrossrefPage} />
      <Route path="/stories/affairs/:affair" component={AffairPage} />
      <Route path="/stories/:story" component={StoryPage} />
      <Route path="/document" component={DocumentPage} />
      <Route path="/search" component={SearchPage} />
      <Route path="/coverage" component={CoveragePage} />
      <Route path="/collections" component={CollectionsPage} />
      <Route path="/collections/:collection" component={CollectionPage} />
      <Route path="/collections/:collection/:item" component={SavedTextPage} />
      <Route path="/subjects" component={SubjectsPage} />
      <Route path="/lists" component={ListsPage} />
      <Route path="/lists/expand" component={ExpandPage} />
      <Route path="/lists/items" component={ListPage} />
      <Route path="/edits" component={EditsPage} />
      <Route path="/edits/page" component={VersionsPage} />
      <Route path="/settings" component={SettingsPage} />
      <Route path="/health" component={HealthPage} />
      <Route>
        <Page title="Not found">
          <Empty icon="alert" title="There is no page at this address">
            <Link className="button" href="/">
              Go to the inbox
            </Link>
          </Empty>
        </Page>
      </Route>
    </Switch>
  );
}
