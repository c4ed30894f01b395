import './styles/theme.css'
import './styles/base.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './app/components/App.vue'
import { reportError } from './workbench/notifications'
import { startWorkbench } from './app/start'

const app = createApp(App).use(createPinia())
app.config.errorHandler = reportError
window.addEventListener('unhandledrejection', (event) => reportError(event.reason))
void startWorkbench(() => app.mount('#app'))
